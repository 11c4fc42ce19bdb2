// The edit of a prompt history by itself: which lines go, and how it gets along with other writers.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { forgetPrompts } from '../../src/agents/claude/history/forget.js';
import { takeHistoryLock } from '../../src/agents/claude/history/lock.js';
import { GONE, linkTo, onBench, sameAs } from './bench.js';
import { intercepting } from './inject.js';
import { always, DEATH, erase, story } from './story.js';

const line = (sessionId, timestamp = 1, project = 'app') => `${JSON.stringify({ sessionId, timestamp, project })}\n`;
const forget = (more) => ({ op: 'forget', path: 'p/h', ids: ['a'], projects: [], ...more });
const [A, B, LATE] = [line('a'), line('b'), line('late')];
const files = { 'p/h': A + B };
const steps = [forget()];
const append = (text) => (bench) => fs.appendFileSync(bench.path('p/h'), text);
const replace = (text) => (bench) => fs.renameSync(bench.write('p/purged', text), bench.path('p/h'));
const LOCKING = 'mkdir p/h.lock';
const notDone = (why) => `failed: its lines are still in p/h, and the next run tries again: ${why}`;

for (const [what, forgets, going, staying] of [
  ['by id, whatever their project', [forget({ projects: ['app'] })], [line('a', 1, 'other'), line(undefined)], [B]],
  ['without an id only by project', [forget()], [A], [line(undefined), 'damaged\n', line(undefined, 1, 'a')]],
  ['up to a time', [forget({ until: 5 })], [line('a', 5)], [line('a', 6), line('a', null)]],
  ['up to the latest time', [forget({ until: 7 }), forget({ until: 5 })], [line('a', 7)], [line('a', 8)]],
  ['before 1970 too', [forget({ until: -5 })], [line('a', -5)], [line('a', 0)]],
])
  story(
    `lines go ${what}`,
    { files: { 'p/h': [...staying, ...going].join('') }, steps: forgets },
    `done\np/h = ${staying.join('')}`,
  );

story('a history that is gone needs no edit', { steps }, 'done');
story(
  'one without such lines is not replaced',
  { files: { 'p/h': B }, steps, on: { 'rename p/.*': {} } },
  `done\nno call to rename p/.*\np/h = ${B}`,
);
story(
  'two histories are each edited by their own steps',
  { files: { ...files, 'q/h': A + B }, steps: [forget(), forget({ path: 'q/h', ids: ['b'] })] },
  `done\np/h = ${B}q/h = ${A}`,
);
story(
  'hard links stay one file, edited by the steps of both',
  { files: { 'p/h': A + B + LATE, 'q/h': sameAs('p/h') }, steps: [forget(), forget({ path: 'q/h', ids: ['b'] })] },
  `done\np/h = ${LATE.trim()} (linked)\nq/h = ${LATE.trim()} (linked)`,
);
story(
  'a link is locked at both ends, in the order of their names',
  { files: { 'p/g': A + B, 'p/h': linkTo('p/g') }, steps, on: { 'mkdir p/g.lock': {}, [LOCKING]: {} } },
  `done\np/g = ${B}p/h → p/g`,
);
story(
  'a draft that a killed run left is no obstacle',
  { files: { ...files, 'p/.sessionctl-h.new': 'half' }, steps },
  `done\np/h = ${B}`,
);
story(
  'a line that is still being written is judged whole',
  { files: { 'p/h': B + A.slice(0, 9) }, steps, on: { [LOCKING]: append(A.slice(9)) } },
  `done\np/h = ${B}`,
);
story('a last line without its end is judged too', { files: { 'p/h': B + A.trim() }, steps }, `done\np/h = ${B}`);
story(
  'and kept if it comes in the last instant',
  { files, steps, on: { 'rename p/.* p/h': append('{"half') } },
  `done\np/h = ${B}{"half`,
);
story(
  'a file that is cut short in place is read again',
  { files: { 'p/h': A + B + B }, steps, on: { [LOCKING]: { 'p/h': A + LATE } } },
  `done\np/h = ${LATE}`,
);
story(
  'two hard links that part meanwhile are edited one by one, by the next run',
  {
    files: { ...files, 'q/h': sameAs('p/h') },
    steps: [forget({ path: 'q/h' }), forget()],
    on: { [LOCKING]: replace(A + LATE + B) },
  },
  `${notDone('another program keeps replacing it')}
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   p/h = ${LATE}${B}q/h = ${B}`,
);
story(
  'a lock that another program has taken over stops the rename, and stays',
  {
    files,
    steps: [forget(), forget({ path: 'q/none' })],
    on: { [LOCKING]: append(LATE), 'fsync p/.*new': (bench) => bench.age('p/h.lock', -1) },
    then: [],
  },
  `${notDone('another program took p/h.lock')}\np/h = ${A}${B}${LATE}p/h.lock/`,
);
story(
  'a lock that cannot be made fails only the actions that need the edit',
  {
    files: { ...files, 'p/x': 'x' },
    actions: [{ steps }, { steps: [erase('p/x')] }],
    on: { [LOCKING]: always('EROFS') },
  },
  `${notDone('EROFS: injected, mkdir')}
   done
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   p/h = ${B}`,
);
story(
  'a lock that cannot be removed is no failure',
  { files, steps, on: { 'rmdir p/h.lock': 'EIO' } },
  `done\np/h = ${B}p/h.lock/`,
);
story(
  'nor is one that has gone at the end',
  { files, steps, on: { 'rename p/.* p/h': { 'p/h.lock': GONE } } },
  `done\np/h = ${B}`,
);
story(
  'an action that is not done loses no line',
  { files, steps, guards: [{ check: 'exists', path: 'v/marker' }] },
  `skipped: v/marker is gone\np/h = ${A}${B}`,
);
story(
  'the draft is synced before the rename, and the folder after it',
  { files, steps, on: { 'fsync p/.*new': {}, 'rename p/.* p/h': {}, 'fsync p': {} } },
  `done\np/h = ${B}`,
);
story(
  'a recovery that cannot make the edit leaves it to the next',
  { files, steps, on: { [LOCKING]: DEATH }, then: [{ on: { [LOCKING]: 'EIO' } }, {}] },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: EIO: injected, mkdir.
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   p/h = ${B}`,
);

/** Edits `p/h`, and returns the errors and the names of the calls. */
async function edit(bench, hook = () => undefined) {
  const calls = [];
  const listen = (call) => void (calls.push(call), hook(call));
  const errors = await intercepting(listen, [], () => forgetPrompts([forget({ path: bench.path('p/h') })]));
  return { errors: [...errors.values()].map(({ message }) => message), calls };
}

test(
  'it gives up on a file that is replaced five times',
  onBench(async (bench) => {
    bench.put(files);
    let times = 0;
    const { errors } = await edit(bench, ({ name }) => name === 'mkdir' && ++times && replace(A + B)(bench));
    assert.equal([errors, times, fs.readdirSync(bench.path('p'))], [['another program keeps replacing it'], 5, ['h']]);
  }),
);

test(
  'a long history is written in pieces, before the lock is taken, and every file is closed',
  onBench(async (bench) => {
    bench.put({ 'p/h': A + B.repeat(15_000) });
    const { calls } = await edit(bench);
    const names = calls.flatMap(({ name }) => (/^(?:writeFile|fsync|mkdir|rename)$/.test(name) ? name : []));
    assert.equal(names.join(' '), 'writeFile writeFile writeFile fsync mkdir rename fsync');
    assert.is(calls.filter(({ name }) => name === 'close').length, calls.filter(({ name }) => name === 'open').length);
    assert.ok(bench.read('p/h') === B.repeat(15_000));
  }),
);

/** Takes a lock that is `age` seconds old, on a clock that gains a second with each try. Returns the number of tries. */
async function triesToLock(bench, age, meddle = () => undefined) {
  const [path, now] = [bench.mkdir('lock'), 1e12];
  const date = (seconds) => fs.utimesSync(path, now / 1000 + seconds, now / 1000 + seconds);
  let tries = 0;
  date(-age);
  performance.now = () => 1e6 + tries * 1000;
  try {
    const hook = (call) => {
      if (call.name === 'mkdir') tries++;
      meddle(call, tries, date);
    };
    await intercepting(hook, [], () => takeHistoryLock(path, now).release());
    return tries;
  } catch (error) {
    return `${tries}: ${bench.shorten(error.message)}`;
  } finally {
    delete performance.now;
  }
}

const renewing = ({ name }, tries, date) => name === 'mkdir' && date(tries);
const going = (when, atTry) => (bench) => (call, tries) =>
  call.name === when && tries === atTry && bench.put({ lock: GONE });

for (const [what, age, expected, meddler] of [
  ['is stale after 15 seconds', 10, 7],
  ['that is dated in the future is stale after 15 seconds of waiting', -1000, 18],
  ['that is taken again and again is waited for 45 seconds', 0, '46: another program keeps lock', () => renewing],
  ['that goes before it is looked at is taken', 0, 3, going('lstat', 2)],
  ['that another program clears first is taken', 20, 2, going('rmdir', 1)],
]) {
  test(
    `a lock ${what}`,
    onBench(async (bench) => {
      assert.is(await triesToLock(bench, age, meddler?.(bench)), expected);
    }),
  );
}

test.run();
