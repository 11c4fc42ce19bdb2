// The edit of history.jsonl, beside clients that append to it and replace it.
import { appendFileSync, chmodSync, linkSync, lstatSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { STATE } from '../support/home.js';
import { HISTORY, type } from '../support/typed-prompts.js';
import { dieWhen, when } from './hooks.js';
import { systemError } from './inject.js';
import { onRig } from './rig.js';
import { PACK } from './scenarios.js';

const LOCK = `${HISTORY}.lock`;
const LATE = '{"display":"typed just now"}\n';
const isTheRename = ({ name, to }) => name === 'rename' && to.endsWith('/history.jsonl');
const isLocking = ({ name, path }) => name === 'mkdir' && path.endsWith('.jsonl.lock');

function furnish(rig) {
  const session = rig.session();
  const { line: own } = type(rig, session, 'wombat');
  const { line: other } = type(rig, rig.session(), 'stays');
  return { session, own, other, clear: `clear ${session.id} --permanent --yes` };
}

test(
  'every other byte stays, with the mode, and the log has no prompt',
  onRig(async (rig) => {
    const { session, own, other, clear } = furnish(rig);
    const kept = [
      '\xff\xfe not UTF-8\n\n',
      `\0\0${own}`,
      own.slice(0, -9) + '\n',
      `{ "display" : "${'long '.repeat(200_000)}" }\r\n`,
      `${JSON.stringify({ display: `quotes "sessionId":"${session.id}"`, pastedContents: { 1: { sessionId: session.id } } })}\n`,
      other.trim(),
    ];
    const going = [`\xef\xbb\xbf${own}`, own.replace('\n', '\r\n'), own.replace('wombat', 'wombat '.repeat(100_000))];
    rig.write(HISTORY, Buffer.from(kept.map((line, at) => (going[at] ?? own) + line).join(''), 'latin1'));
    chmodSync(rig.path(HISTORY), 0o640);
    await rig.must(clear);
    assert.ok(rig.snapshot(HISTORY)[HISTORY] === kept.join(''));
    assert.is(lstatSync(rig.path(HISTORY)).mode & 0o777, 0o640);
    assert.not.match(JSON.stringify(rig.snapshot(STATE)), 'wombat');
  }),
);

test(
  'profiles that share the file by a symbolic or a hard link still do, and a link from elsewhere is named',
  onRig(async (rig) => {
    const { other, clear } = furnish(rig);
    renameSync(rig.path(HISTORY), rig.path('shared.jsonl'));
    rig.symlink('shared.jsonl', HISTORY);
    const twin = `${rig.mkdir('.claude-profiles/work')}/history.jsonl`;
    for (const name of [twin, rig.path('snapshot')]) linkSync(rig.path('shared.jsonl'), name);
    assert.match((await rig.must(clear)).output, 'another hard link');
    assert.ok(lstatSync(rig.path(HISTORY)).isSymbolicLink());
    assert.is(lstatSync(twin).ino, lstatSync(rig.path('shared.jsonl')).ino);
    assert.is(rig.read(HISTORY), other);
  }),
);

for (const [moment, isIt] of Object.entries({ 'before the lock': isLocking, 'without the lock': isTheRename })) {
  test(
    `a line that is appended ${moment} is kept`,
    onRig(async (rig) => {
      const { other, clear } = furnish(rig);
      await rig.call(
        clear,
        when(isIt, () => appendFileSync(rig.path(HISTORY), LATE)),
      );
      assert.is(rig.read(HISTORY), other + LATE);
    }),
  );
}

test(
  'what another program removes meanwhile does not come back',
  onRig(async (rig) => {
    const { own, clear } = furnish(rig);
    await rig.call(
      clear,
      when(isLocking, () => renameSync(rig.write('purged', own + LATE), rig.path(HISTORY))),
    );
    assert.is(rig.read(HISTORY), LATE);
  }),
);

test(
  'it waits for the holder of the lock, and clears a stale one',
  onRig(async (rig) => {
    const { other, clear } = furnish(rig);
    rig.mkdir(LOCK);
    let tries = 0;
    await rig.call(clear, (call) => {
      if (!isLocking(call) || ++tries !== 5) return;
      appendFileSync(rig.path(HISTORY), LATE);
      rig.age(LOCK, 1);
    });
    assert.equal([tries, rig.read(HISTORY), rig.exists(LOCK)], [6, other + LATE, false]);
  }),
);

test(
  'a session that is skipped keeps its lines',
  onRig(async (rig) => {
    const { session, own, other, clear } = furnish(rig);
    const opens = when(
      ({ changes, path }) => changes && path.includes('/audit'),
      () => rig.open(session),
    );
    assert.is((await rig.call(clear, opens)).code, 3);
    assert.is(rig.read(HISTORY), own + other);
  }),
);

test(
  'after a crash or a failure the next run makes the edit, and keeps what was typed since',
  onRig(async (rig) => {
    const { own, other, clear } = furnish(rig);
    const reset = rig.checkpoint();
    const fails = when(isTheRename, () => {
      throw systemError('ENOSPC', 'rename');
    });
    for (const hook of [dieWhen(isTheRename), fails]) {
      reset();
      const { code, output } = await rig.call(clear, hook);
      assert.is(code, 1);
      if (hook === fails) assert.match(output, 'its lines are still in');
      assert.is(rig.read(HISTORY), own + other);
      appendFileSync(rig.path(HISTORY), LATE);
      await rig.recover();
      assert.is(rig.read(HISTORY), other + LATE);
      assert.equal(
        Object.keys(rig.snapshot('.claude')).filter((path) => path.includes('history')),
        [HISTORY],
      );
    }
  }),
);

test(
  'a rule takes no line of a session whose pack cannot be looked at',
  onRig(async (rig) => {
    const { line } = type(rig, rig.session({ age: 40 }), 'wombat', { age: 40 });
    rig.policy([PACK, { name: 'typed', action: 'sweep', what: 'history', olderThan: '30d', permanent: true }]);
    await rig.must('apply');
    await rig.call('apply', ({ name, path }) => {
      if (name === 'lstat' && path.endsWith('.tar.br')) throw systemError('EIO', name);
    });
    assert.is(rig.read(HISTORY), line);
  }),
);

test.run();
