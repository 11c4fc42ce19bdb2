// Which actions of a run are carried out, and what the run leaves in the log.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { onBench } from './bench.js';
import { always, copy, erase, move, period, story, touch, trash, write } from './story.js';

const ID = 'aaaaaaaa-0000-4000-8000-000000000000';
const files = { 'p/a': 'work' };
const guarded = (name, guard, more, expected) =>
  story(name, { steps: [erase('p/a')], guards: [guard], ...more, files: { ...files, ...more.files } }, expected);
const client = (profile, sessionId = ID) => ({
  [`${profile}/sessions/${process.pid}.json`]: JSON.stringify({ pid: process.pid, sessionId }),
});
const OTHER = ID.replaceAll('a', 'b');
const idle = { check: 'idle', ids: ['bbbbbbbb', 'aaaaaaaa'] };
const sessionless = (id) => ({ check: 'sessionless', ids: ['cccccccc', id] });

guarded(
  'one open session among many stops an action before anything moves',
  idle,
  { files: { ...client('q'), ...client('p', ID.replaceAll('a', 'c')) }, on: { 'rename p/.*': {} } },
  `skipped: a running client has the session open
   no call to rename p/.*
   p/a = work`,
);
guarded('another open session does not', { check: 'idle', ids: [OTHER] }, { files: client('p') }, `done`);
for (const type of ['prune', 'retire', 'archive', 'sweep', 'relink'])
  guarded(
    `a client that comes during a ${type} gets its files back`,
    idle,
    { type, on: { 'rename p/a .*': client('p') } },
    `skipped: a running client has the session open\np/a = work`,
  );
guarded(
  'one that resumes what has just been restored is welcome',
  idle,
  { type: 'restore', on: { 'rename p/a .*': client('p') } },
  `done`,
);
guarded(
  'a trace stays for a transcript',
  sessionless(ID),
  { files: { [`shared/app/${ID}.jsonl`]: '' } },
  `skipped: the session aaaaaaaa-0000-4000-8000-000000000000 exists
   p/a = work
   shared/app/aaaaaaaa-0000-4000-8000-000000000000.jsonl =`,
);
guarded(
  'a job stays for any that starts alike',
  sessionless('aaaaaaaa'),
  { files: { [`shared/app/${ID}.jsonl`]: '' } },
  `skipped: the session aaaaaaaa exists
   p/a = work
   shared/app/aaaaaaaa-0000-4000-8000-000000000000.jsonl =`,
);
guarded(
  'neither does for another file, or for a profile that is offline',
  sessionless(ID),
  { files: { [`shared/app/${ID}.json`]: '', [`away/projects/app/${ID}.jsonl`]: '' } },
  `done
   away/projects/app/aaaaaaaa-0000-4000-8000-000000000000.jsonl =
   shared/app/aaaaaaaa-0000-4000-8000-000000000000.json =`,
);
guarded(
  'a transcript that is gone has changed',
  { check: 'facts', path: 'p/b', digest: '' },
  {},
  `skipped: p/b has changed
   p/a = work`,
);
guarded(
  'nothing holds a file that is gone',
  { check: 'holds', holder: 'p/a', of: 'p/b' },
  {},
  `skipped: p/a does not hold all of p/b
   p/a = work`,
);
guarded(
  'a backup is looked at after the copying',
  { check: 'holds', holder: 'v/a', of: 'p/a' },
  { files: { 'v/a': 'work' }, steps: [trash('p/a')], on: { 'fsync t/.*new': { 'v/a': 'w' } } },
  `skipped: v/a does not hold all of p/a
   p/a = work
   v/a = w`,
);
guarded(
  'and only once, since that reads every byte',
  { check: 'holds', holder: 'v/a', of: 'p/a' },
  { files: { 'v/a': 'work' }, on: { 'close v/a': {}, 'open v/a': {} } },
  `done
   no call to open v/a
   v/a = work`,
);

story(
  'an action waits for all that it needs',
  {
    files,
    actions: [
      { steps: [write('v/b', 'b')] },
      { type: 'handoff', steps: [copy('p/gone', 'v/a')] },
      { steps: [erase('p/a')], needs: [0, 1] },
    ],
  },
  `done
   skipped: p/gone is gone
   skipped: it waits for an action (handoff) that was not done
   p/a = work
   v/b = b`,
);
story(
  'an action may rest on what an earlier one makes or takes away',
  { files, actions: [{ steps: [move('p/a', 'v/x/a')] }, { steps: [move('v/x', 'v/y'), write('p/a', 'new')] }] },
  `done
   done
   p/a = new
   v/y/a = work`,
);
story(
  'a path that cannot be looked at beforehand is looked at again',
  { files, steps: [move('p/a', 'v/a')], on: { 'lstat p/a': 'EIO' } },
  `done
   v/a = work`,
);
story(
  'a profile that is offline is not looked at',
  { files, steps: [erase('p/a')], on: { '.* away.*': {} } },
  `done
   no call to .* away.*`,
);
story(
  'an action that changed nothing does not sync a disk that may be dead',
  { steps: [erase('p/a')], guards: [{ check: 'exists', path: 'p/marker' }], on: { 'fsync p': {} } },
  `skipped: p/marker is gone
   no call to fsync p`,
);

const FULL = { 'appendFile state/reserve': always('ENOSPC') };
story(
  'on a full disk, only what takes no room on it runs, and only if it needs nothing that does',
  {
    files: { 'p/a': 'a', 'p/b': 'b', 'p/c': 'c', 'p/d': 'd' },
    disks: ['v'],
    actions: [
      { steps: [erase('p/b'), trash('p/a')] },
      { steps: [period(null, '9')] },
      { steps: [move('p/c', 'v/c')] },
      { steps: [erase('p/b')], needs: [2, 0] },
      { steps: [erase('p/d')], needs: [2] },
    ],
    on: FULL,
  },
  `! disk-full | The disk is full, and the trash frees nothing until it expires. To free space now, run "sessionctl trash empty" or "sessionctl prune --permanent".
   failed: the disk is full
   failed: the disk is full
   done
   failed: the disk is full
   done
   p/a = a
   p/b = b
   v/c = c`,
);
story(
  'a trash on another disk takes no room on it',
  { files, disks: ['t'], steps: [trash('p/a')], on: FULL },
  `done
   t/run/000001/1-a = work
   t/run/000001/entry.json`,
);
story(
  'a run that can do nothing is not even logged',
  { files, steps: [trash('p/a')], on: { ...FULL, 'log run': {} } },
  `! disk-full | The disk is full, and the trash frees nothing until it expires. To free space now, run "sessionctl trash empty" or "sessionctl prune --permanent".
   failed: the disk is full
   no call to log run
   p/a = work`,
);
story(
  'a disk that fills up in one action is reported after the next',
  { files, actions: [{ steps: [write('v/a', 'a')] }, { steps: [erase('p/a')] }], on: { 'writeFile v/.*': 'ENOSPC' } },
  `! disk-full | The disk is full, and the trash frees nothing until it expires. To free space now, run "sessionctl trash empty" or "sessionctl prune --permanent".
   failed: ENOSPC: injected, writeFile
   done`,
);

const recordsOf = (bench) =>
  bench
    .read('state/audit/000001.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const many = (length, item) => Array.from({ length }, () => item);

for (const [what, actions, sizes] of [
  ['64 actions', many(65, {}), [64, 1]],
  ['1,000 steps', many(3, { steps: many(500, touch('p/a')) }), [2, 1]],
  ['64 MiB', many(5, { bytes: 32 * 1024 * 1024 }), [2, 2, 1]],
  ['one expiry', [{}, { type: 'expire' }, {}], [2, 1]],
  ['a first expiry', [{ type: 'expire' }, {}], [1, 1]],
  ['the last expiry', [{ type: 'expire' }, { type: 'expire' }, {}, {}], [2, 2]],
]) {
  test(
    `a batch ends after ${what}`,
    onBench(async (bench) => {
      await bench.run(bench.plan(actions));
      const kinds = recordsOf(bench).map(({ record }) => record[0]);
      assert.equal(
        kinds
          .join('')
          .match(/i+/g)
          .map(({ length }) => length),
        sizes,
      );
    }),
  );
}

test(
  'a run without actions leaves no trace, and was not stopped',
  onBench(async (bench) => {
    bench.options.signal = AbortSignal.abort();
    assert.equal(await bench.run([]), { run: null, results: [], notices: [], stopped: false });
    assert.equal(fs.readdirSync(bench.path('state')), []);
  }),
);

test(
  'nor was one that no signal reached',
  onBench(async (bench) => {
    assert.is((await bench.run(bench.plan([{ steps: [write('p/a', '{"format":99}')] }]))).stopped, false);
  }),
);

test(
  'a signal skips the rest of a batch, and no other batch is logged',
  onBench(async (bench) => {
    const [controller, reports] = [new AbortController(), []];
    bench.options.signal = controller.signal;
    bench.options.progress = (...report) => {
      reports.push(report.join(' '));
      setImmediate(() => controller.abort());
    };
    const { run, results, stopped } = await bench.run(bench.plan([{ type: 'expire' }, { type: 'expire' }, {}]));
    assert.equal([run, stopped, results.map(({ detail }) => detail)], ['1', true, [undefined, 'the run was stopped']]);
    assert.equal(reports.length, 2);
  }),
);

test(
  'progress is in bytes, also within a large file, and never goes back or past the end',
  onBench(async (bench) => {
    const [MiB, reports] = [1024 * 1024, []];
    bench.disks = [bench.path('v')];
    for (const name of ['p/a', 'p/b']) bench.write(name, Buffer.alloc(2 * MiB, 'x'));
    bench.options.progress = (label, done, total, unit) => reports.push([label, done / MiB, total / MiB, unit].join());
    await bench.run(
      bench.plan([
        { steps: [copy('p/a', 'v/a')], bytes: 3 * MiB },
        { steps: [erase('p/a')], bytes: MiB },
        { steps: [move('p/b', 'v/b')], bytes: MiB },
      ]),
    );
    assert.equal(
      reports,
      [1, 2, 3, 4, 5, 5, 5].map((done) => `Applying,${done},5,bytes`),
    );
  }),
);

test(
  'nothing is done without the lock, or to a record of a newer format',
  onBench(async (bench) => {
    bench.put(files);
    const failureOf = (step) => bench.run(bench.plan([{ steps: [step] }])).catch(({ message }) => message);
    assert.match(await failureOf(erase('p/a', { text: '{"format":4}' })), 'newer sessionctl');
    bench.options.lock = { confirm: () => assert.unreachable('the lock is lost') };
    assert.is(await failureOf(erase('p/a')), 'the lock is lost');
    assert.equal(bench.listing(), ['p/a = work']);
  }),
);

test(
  "the log has each outcome and every step, but not the user's text",
  onBench(async (bench) => {
    bench.put({ ...files, 'v/a': 'work' });
    const steps = [{ ...write('p/note', 'private'), confidential: true }, write('p/record', 'ours'), trash('p/a')];
    const actions = bench.plan([{ steps }, { steps: [write('v/a', '')] }]);
    await bench.run(actions, ({ data }) => assert.not.match(String(data), '"outcome":"done"')).catch(() => undefined);
    await bench.run([]);
    const [, intent, , ...rest] = recordsOf(bench);
    assert.equal(
      intent.steps.map(({ text }) => text),
      ['', '', 'ours', undefined],
    );
    assert.equal(intent.vacates, []);
    assert.equal(rest, [
      { record: 'outcome', number: 2, outcome: 'skipped', detail: `${bench.path('v/a')} is in the way` },
      { record: 'outcome', number: 1, outcome: 'rolled-back' },
      { record: 'end' },
    ]);
  }),
);

test.run();
