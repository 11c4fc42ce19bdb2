import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, ROOT, STATE } from '../support/home.js';
import { NIGHTLY, onMachine, PRUNE_OLD } from './machine.js';

const PATIENCE = 150_000;

function setClock(machine, time) {
  renameSync(machine.write('clock.new', String(Date.parse(time) - Date.now())), machine.path('clock'));
}

async function withDaemon(machine, body) {
  const child = spawn(process.execPath, ['--import', `${ROOT}/test/schedule/movable-clock.js`, CLI, 'daemon'], {
    env: machine.env,
  });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const until = async (condition) => {
    const deadline = Date.now() + PATIENCE;
    while (!condition(output)) {
      assert.ok(Date.now() < deadline && child.exitCode === null, `never came true: ${condition}\n${output}`);
      await sleep(10);
    }
  };
  const stop = async () => {
    child.kill('SIGTERM');
    assert.equal(await closed, [0, null]);
    assert.match(output, /the daemon has stopped\.\n$/);
    assert.equal(machine.snapshot(`${STATE}/lock`), {});
  };
  try {
    await body({ until, stop });
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}

test(
  'on a one-minute schedule it applies the policy at its start, picks up an edit on the minute, and stops cleanly',
  onMachine(async (machine) => {
    machine.startAt('2031-05-01T12:00Z');
    const [old, younger] = [machine.session({ age: 90 }), machine.session({ age: 20 })];
    machine.policy({ schedule: '* * * * *', rules: [PRUNE_OLD] });
    setClock(machine, '2031-05-01T12:00:52Z');
    await withDaemon(machine, async ({ until, stop }) => {
      await until(() => machine.runLog().length > 0);
      assert.equal([machine.exists(old.path), machine.exists(younger.path)], [false, true]);
      machine.policy({ schedule: '* * * * *', rules: [{ ...PRUNE_OLD, match: { olderThan: '10d' } }] });
      await until(() => !machine.exists(younger.path) && machine.runLog().length > 1);
      await stop();
    });
    assert.ok(machine.runLog().every(({ trigger }) => trigger === 'daemon'));
  }),
);

test(
  'it outlasts an invalid policy, catches up once after a week’s suspend, and goes on when the clock is set back',
  onMachine(async (machine) => {
    machine.policy('schedule: "30 3 * * * *"\n');
    setClock(machine, '2031-05-01T12:00Z');
    const days = () => machine.runLog().map(({ message, time }) => `${message} ${time.slice(0, 10)}`);
    await withDaemon(machine, async ({ until, stop }) => {
      await until((output) => output.includes('five fields') && machine.notifications().length === 1);
      machine.policy({ schedule: NIGHTLY, rules: [] });
      setClock(machine, '2031-05-08T12:00Z');
      await until(() => days().length === 2);
      setClock(machine, '2029-01-01T12:00Z');
      await until(() => days().length === 3);
      await stop();
    });
    assert.equal(days(), ['policy 2031-05-01', 'apply 2031-05-08', 'apply 2029-01-01']);
  }),
);

test(
  'a stop in the middle of a run is no failure, and the next tick does the rest',
  onMachine(async (machine) => {
    machine.startAt('2031-05-01T12:00Z');
    const sessions = Array.from({ length: 200 }, () => machine.session({ age: 90 }));
    machine.policy({ schedule: NIGHTLY, safety: { maxPrune: 1000 }, rules: [PRUNE_OLD] });
    setClock(machine, '2031-05-01T12:00Z');
    await withDaemon(machine, async ({ until, stop }) => {
      await until(() => machine.exists(`${STATE}/lock`));
      await stop();
    });
    assert.equal([machine.notifications(), machine.run('validate').stderr], [[], '']);
    machine.tick('2031-05-01T12:30Z');
    assert.not(sessions.some(({ path }) => machine.exists(path)));
  }),
);

test(
  'it does not start without a schedule to keep',
  onMachine((machine) => {
    assert.match(machine.exits(2, 'daemon').stderr, 'no policy yet');
    machine.policy([]);
    assert.match(machine.exits(2, 'daemon').stderr, 'has no schedule');
  }),
);

test.run();
