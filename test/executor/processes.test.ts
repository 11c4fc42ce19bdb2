// Other runs, signals, a wrong clock and a user who is not root.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, inHome, ROOT, STATE, TRASH } from '../support/home.js';
import { isLogged, when } from './hooks.js';
import { assertInvariant, observe } from './oracle.js';
import { onRig } from './rig.js';
import { atClock, furnish, PRUNE } from './scenarios.js';

const YEARS = 5 * 365;

function start(rig, fault) {
  const preload = fault ? ['--import', `${ROOT}/test/executor/preload.js`] : [];
  const env = { ...rig.env, FAULT: JSON.stringify(fault ?? {}) };
  const child = spawn(process.execPath, [...preload, CLI, 'apply'], { env, cwd: rig.dir, stdio: 'ignore' });
  return { child, ended: once(child, 'exit').then(([code, signal]) => signal ?? code) };
}

const threeSessions = (rig) => [furnish(rig, [PRUNE]), rig.session({ age: 20 }), rig.session({ age: 20 })];
const AT_FIRST_MOVE = { at: 0, matching: '^rename .*jsonl$' };
const prunesIn = (rig) => rig.records().filter(({ outcome }) => outcome === 'done').length;

test(
  'of four applies at once, each session is pruned by one',
  onRig(async (rig) => {
    threeSessions(rig);
    const before = rig.observe();
    const codes = await Promise.all([1, 2, 3, 4].map(() => start(rig).ended));
    assert.ok(codes.includes(0) && codes.every((code) => code === 0 || code === 3), String(codes));
    assertInvariant(before, rig.observe());
    assert.equal([prunesIn(rig), rig.records().filter(({ record }) => record === 'intent').length], [3, 3]);
  }),
);

test(
  'two applies in one process exclude each other too',
  onRig(async (rig) => {
    threeSessions(rig);
    await Promise.all([rig.call('apply'), rig.call('apply')]);
    assert.equal(
      rig.records().flatMap(({ outcome }) => outcome ?? []),
      ['done', 'done', 'done'],
    );
  }),
);

test(
  'a run that is at work is neither joined nor taken back; once killed, its lock holds nothing up',
  onRig(async (rig) => {
    const sessions = threeSessions(rig);
    const { child, ended } = start(rig, { ...AT_FIRST_MOVE, signal: 'SIGSTOP' });
    try {
      const stateOfChild = () => spawnSync('ps', ['-o', 'stat=', '-p', String(child.pid)], { encoding: 'utf8' }).stdout;
      while (!stateOfChild().trim().startsWith('T') && child.exitCode === null)
        await new Promise((go) => setTimeout(go, 50));
      const before = rig.snapshot('.claude', TRASH, `${STATE}/audit`);
      const { code, output } = await rig.call('apply');
      assert.equal([code, rig.snapshot('.claude', TRASH, `${STATE}/audit`)], [3, before]);
      assert.match(output, `process ${child.pid}`);
    } finally {
      child.kill('SIGKILL');
      await ended;
    }
    assert.match((await rig.must('apply')).output, 'cut short');
    assert.not(sessions.some(({ path }) => rig.exists(path)));
    assert.equal(fs.readdirSync(rig.path(STATE, 'lock')), []);
  }),
);

/** A lock's name is its process, that one's start, and hashes of the host, the boot and the pid namespace. */
const LOCKS = [
  ['from before a reboot, whose pid is in use again', { boot: '00000000' }, 3, 0],
  ['of another machine that is at work', { host: '00000000', boot: '00000000' }, 0.01, 3],
  ['of another machine that has been silent for hours', { host: '00000000', boot: '00000000' }, 0.2, 0],
  ['of a container that is at work', { namespace: '00000000' }, 0.01, 3],
];
for (const [what, differences, days, expected] of LOCKS) {
  test(
    `a lock ${what} gives exit ${expected}`,
    onRig(async (rig) => {
      furnish(rig, [PRUNE]);
      let name;
      await rig.call(
        'apply',
        when(isLogged, () => ([name] = fs.readdirSync(rig.path(STATE, 'lock')))),
      );
      const [, , host, boot, namespace] = name.split('-');
      const parts = Object.values({ host, boot, namespace, ...differences });
      rig.write(`${STATE}/lock/${[process.ppid, '', ...parts].join('-')}`, '', days);
      assert.is((await rig.call('apply')).code, expected);
    }),
  );
}

test(
  'a run whose lock was taken away changes nothing',
  onRig(async (rig) => {
    const { path } = furnish(rig, [PRUNE]);
    const steal = when(
      (call) => call.path.endsWith('observations.json.new'),
      () => rig.remove(`${STATE}/lock`),
    );
    assert.equal([(await rig.call('apply', steal)).code, rig.exists(path)], [3, true]);
  }),
);

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(
    `${signal} ends a run between two actions, with nothing to take back`,
    onRig(async (rig) => {
      const sessions = [...threeSessions(rig), ...threeSessions(rig)];
      const before = rig.observe();
      assert.is(await start(rig, { ...AT_FIRST_MOVE, signal }).ended, 1);
      assertInvariant(before, rig.observe());
      assert.is(sessions.filter(({ path }) => !rig.exists(path)).length, prunesIn(rig));
      assert.ok(prunesIn(rig) >= 1 && prunesIn(rig) < sessions.length);
      assert.not.match((await rig.must('apply')).output, 'cut short');
    }),
  );
}

test(
  'a clock that jumps years ahead deletes nothing for good, and undo works once it is right again',
  onRig(async (rig) => {
    furnish(rig, [{ ...PRUNE, match: { olderThan: '20d' } }]);
    await rig.must('apply');
    const recent = rig.session({ age: 2 });
    rig.policy({ builtinCleanup: 'leave', rules: [{ ...PRUNE, permanent: true }] });
    const before = rig.observe();
    for (const days of [YEARS, YEARS + 1]) assert.match((await atClock(days, () => rig.must('apply'))).output, 'clock');
    assertInvariant(before, rig.observe());
    await rig.must('undo');
    assert.ok(rig.exists(recent.path));
  }),
);

for (const line of ['apply', 'clear']) {
  test(
    `what ${line} removes while the clock is years behind gets its time in the trash`,
    onRig(async (rig) => {
      const session = furnish(rig, [PRUNE], { age: YEARS + 20 });
      const typed = line === 'apply' ? line : `clear ${session.cwd} --all --yes`;
      await atClock(-YEARS, () => rig.must(typed));
      const trash = rig.snapshot(TRASH);
      assert.not.equal(trash, {});
      for (const days of [0, 13]) await atClock(days, () => rig.must('apply'));
      assert.equal(rig.snapshot(TRASH), trash);
      await atClock(15, () => rig.must('apply'));
      assert.equal(rig.snapshot(TRASH), {});
    }),
  );
}

test(
  'a clock that falls years behind selects nothing',
  onRig(async (rig) => {
    furnish(rig, [PRUNE]);
    await rig.must('apply');
    rig.session({ age: 20 });
    const before = rig.snapshot('.claude', TRASH);
    await atClock(-YEARS, () => rig.must('apply'));
    assert.equal(rig.snapshot('.claude', TRASH), before);
  }),
);

function runAsUser(home, line) {
  const env = { ...home.env, TSX_DISABLE_CACHE: '1' };
  const args = ['--import', 'tsx', 'test/executor/as-user.ts', home.dir, line];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' }));
}

test(
  'without root: what cannot be read is held, what cannot be moved stays whole, and read-only folders do expire',
  inHome((home) => {
    const files = { 'SIDE/inner/a.txt': 'side', 'file-history/ID/h@v1': 'history' };
    const [plain, unreadable, closed, stuck, readOnly] = ['a', 'b', 'c', 'd', 'e'].map((project) =>
      home.session({ project, age: 20, files }),
    );
    home.policy({ builtinCleanup: 'leave', rules: [PRUNE] });
    const modes = [
      [unreadable.path, 0o000],
      [`${closed.side}/inner`, 0o000],
      [home.path('.claude/file-history', stuck.id), 0o500],
      [`${readOnly.side}/inner`, 0o500],
    ];
    const before = observe(home);
    for (const [path, mode] of modes) fs.chmodSync(path, mode);
    const { code, output, held } = runAsUser(home, 'apply');
    for (const [path] of modes.slice(0, 3)) fs.chmodSync(path, path.endsWith('.jsonl') ? 0o600 : 0o700);
    assert.is(code, 1, output);
    assertInvariant(before, observe(home));
    assert.equal(held.sort(), [unreadable.id, closed.id].sort());
    assert.equal(
      [plain, unreadable, closed, stuck, readOnly].map(({ path, side }) => [path, side].filter(home.exists).length),
      [0, 2, 2, 2, 0],
    );
    const emptied = runAsUser(home, 'trash empty --yes');
    assert.is(emptied.code, 0, emptied.output);
    assert.equal(home.snapshot(TRASH), {});
  }),
);

test.run();
