import { renameSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { acquireLock } from '../../src/state/lock.js';
import * as processes from '../../src/system/processes.js';
import { POLICY, STATE } from '../support/home.js';
import { at, NIGHTLY, onMachine, PRUNE_OLD } from './machine.js';

const nightly = (machine, more = {}) => {
  machine.startAt('2031-05-01T12:00Z');
  machine.policy({ schedule: NIGHTLY, builtinCleanup: 'leave', rules: [PRUNE_OLD], ...more });
};

test(
  'a machine that slept through three scheduled nights runs once, once',
  onMachine((machine) => {
    nightly(machine);
    const session = machine.session({ age: 28 });
    const first = machine.tick('2031-05-01T12:00Z');
    assert.equal([first.logged, first.output], [['apply'], '']);
    assert.match(machine.tick('2031-05-04T09:00Z').stdout, 'pruned 1 session');
    assert.not(machine.exists(session.path));
    assert.equal(machine.runsAmong(['2031-05-04T09:05Z', '2031-05-05T03:29Z', '2031-05-05T03:30Z']), [
      '2031-05-05T03:30Z',
    ]);
    assert.equal(machine.notifications(), []);
  }),
);

test(
  'with nothing due it is silent and scans nothing, whatever has become of the cache',
  onMachine((machine) => {
    nightly(machine);
    machine.tick('2031-05-01T12:00Z');
    machine.session({ age: 90 });
    const before = machine.snapshot('.claude', STATE);
    const spoilers = [
      () => {},
      () => machine.write('.cache/sessionctl/idle.json', '{"until":'),
      () => machine.remove('.cache'),
    ];
    for (const spoil of spoilers) {
      spoil();
      assert.is(machine.tick('2031-05-01T13:00Z').output, '');
    }
    assert.equal(machine.snapshot('.claude', STATE), before);
    assert.equal(Object.keys(machine.snapshot('.cache')), ['.cache/sessionctl/idle.json']);
  }),
);

test(
  'an idle tick does not even read the policy',
  onMachine((machine) => {
    nightly(machine);
    const spy = `const fs = require('node:fs');
      const read = fs.readFileSync;
      fs.readFileSync = (path, ...rest) => (String(path).endsWith('.yaml') && console.error('policy read'), read(path, ...rest));`;
    const node = ['--require', machine.write('spy.cjs', spy)];
    assert.match(machine.tick('2031-05-01T12:00Z', 0, { node }).stderr, 'policy read');
    assert.is(machine.tick('2031-05-01T12:05Z', 0, { node }).stderr, '');
  }),
);

test(
  'an edit takes effect at the next tick, also when an optional include appears or changes',
  onMachine((machine) => {
    machine.policy({ schedule: NIGHTLY, include: [{ path: 'local.yaml', optional: true }], rules: [] });
    machine.tick('2031-05-01T12:00Z');
    machine.write('.config/sessionctl/local.yaml', 'timezone: Asia/Tokyo\n');
    assert.equal(machine.tick('2031-05-01T18:31Z').logged, ['apply']);
    machine.write('.config/sessionctl/local.yaml', 'timezone: Asia/Dubai\n');
    assert.equal(machine.tick('2031-05-01T23:31Z').logged, ['apply']);
    machine.policy({ schedule: '@hourly', rules: [] });
    assert.equal(machine.tick('2031-05-02T00:01Z').logged, ['apply']);
  }),
);

test(
  'a run by hand counts as the night’s run, but not one of a single rule, and a dry run leaves no record',
  onMachine((machine) => {
    nightly(machine);
    machine.ok('apply --dry-run', at('2031-05-01T11:00Z'));
    assert.not(machine.exists(STATE));
    machine.ok('apply', at('2031-05-01T12:00Z'));
    assert.equal(machine.tick('2031-05-01T12:05Z').logged, []);
    machine.ok('apply --rule old', at('2031-05-02T09:00Z'));
    assert.equal(machine.tick('2031-05-02T09:05Z').logged, ['apply']);
    assert.equal(
      machine.runLog().map(({ trigger }) => trigger),
      ['manual', 'manual', 'timer'],
    );
  }),
);

test(
  'a clock that was years ahead does not stop the runs, and a small correction repeats none',
  onMachine((machine) => {
    nightly(machine);
    const times = [
      '2040-01-01T12:00Z',
      '2031-05-01T03:31Z',
      '2031-05-01T03:29Z',
      '2031-05-01T03:35Z',
      '2031-05-02T03:30Z',
    ];
    assert.equal(machine.runsAmong(times), [times[0], times[1], times[4]]);
  }),
);

test(
  'a backup disk that comes back starts a run, and its empty mount point does not',
  onMachine((machine) => {
    const rules = [{ name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { profile: 'default' } }];
    nightly(machine, { profiles: { backup: machine.mkdir('disk') }, rules });
    machine.session();
    machine.tick('2031-05-01T12:00Z');
    renameSync(machine.path('disk'), machine.path('drawer'));
    const session = machine.session();
    assert.equal(machine.tick('2031-05-02T03:30Z').logged, ['apply']);
    assert.match(machine.runLog().at(-1).notices.join(), 'is offline');
    machine.mkdir('disk');
    assert.equal(machine.tick('2031-05-02T09:00Z').logged, []);
    renameSync(machine.path('drawer'), machine.path('disk'));
    assert.equal(machine.runsAmong(['2031-05-02T10:00Z', '2031-05-02T10:05Z']), ['2031-05-02T10:00Z']);
    assert.ok(machine.exists(session.path.replace('.claude', 'disk')));
  }),
);

test(
  'a busy lock is no attempt and no failure',
  onMachine(async (machine) => {
    nightly(machine);
    const lock = await acquireLock(machine.path(STATE), processes);
    const busy = machine.tick('2031-05-01T12:00Z', 3);
    lock.release();
    assert.match(busy.stderr, 'another sessionctl');
    assert.equal([busy.logged, machine.notifications(), machine.run('validate').stderr], [[], [], '']);
    assert.equal(machine.tick('2031-05-01T12:05Z').logged, ['apply']);
  }),
);

test(
  'a safety stop is raised once a night, and shown to a person until a run succeeds',
  onMachine((machine) => {
    nightly(machine);
    for (let made = 0; made < 12; made++)
      machine.session({ age: 90, prompts: ['a private prompt'], name: 'a private name' });
    assert.match(machine.tick('2031-05-01T12:00Z', 3).stdout, 'safety limit');
    machine.remove('.cache');
    assert.is(machine.tick('2031-05-01T12:05Z').output, '');
    assert.is(machine.notifications().length, 1);
    assert.match(machine.notifications()[0], 'the safety limit (50%) stopped 12 prunes');

    const { stdout, stderr } = machine.run('doctor --only last-run --json', at('2031-05-01T13:00Z'));
    assert.match(stderr, /^! The scheduled run failed on 2031-05-01 12:00: the safety limit/);
    assert.match(JSON.parse(stdout).findings[0].message, 'exit code 3');
    assert.is(machine.run('completion bash').stderr, '');
    machine.tick('2031-05-02T03:30Z', 3);
    assert.is(machine.notifications().length, 2);

    assert.match(machine.exits(0, 'apply --allow-over-limit', at('2031-05-02T09:00Z')).stderr, 'scheduled run failed');
    assert.is(machine.run('validate').stderr, '');
    assert.equal(machine.runLog().at(-1).actions, { done: 12 });
    assert.not.match(machine.read(`${STATE}/run.log`) + machine.read(`${STATE}/last-run.json`), 'a private');
  }),
);

test(
  'an invalid policy is raised once a day, no older one is used, and the missed night is caught up when it is mended',
  onMachine((machine) => {
    nightly(machine);
    machine.tick('2031-05-01T12:00Z');
    const session = machine.session({ age: 90 });
    machine.write(POLICY, `${machine.read(POLICY)}a private title: 1\n`);
    assert.match(machine.tick('2031-05-02T03:30Z', 2).stderr, /policies\.yaml:\d+:1/);
    assert.is(machine.tick('2031-05-02T03:35Z', 2).output, '');
    assert.match(machine.run('log').stderr, 'could not start');
    assert.is(machine.notifications().length, 1);
    machine.tick('2031-05-03T03:35Z', 2);
    assert.is(machine.notifications().length, 2);
    assert.ok(machine.exists(session.path));
    assert.not.match(machine.read(`${STATE}/run.log`), 'a private');

    nightly(machine);
    machine.tick('2031-05-03T09:00Z');
    assert.not(machine.exists(session.path));
    assert.is(machine.run('validate').stderr, '');
  }),
);

test(
  'a policy that is broken and mended between two nights starts no run of its own',
  onMachine((machine) => {
    nightly(machine);
    machine.tick('2031-05-01T12:00Z');
    machine.policy({ rules: [] });
    assert.match(machine.tick('2031-05-01T13:00Z', 2).stderr, 'has no schedule');
    nightly(machine);
    assert.equal([machine.tick('2031-05-01T13:05Z').logged, machine.run('validate').stderr], [[], '']);
  }),
);

test(
  'a run that ends in an error is a finished attempt',
  onMachine((machine) => {
    nightly(machine, { rules: [{ name: 'keep', action: 'retain', match: { profile: 'nowhere' } }] });
    assert.match(machine.tick('2031-05-01T12:00Z', 2).stderr, '"nowhere"');
    machine.remove('.cache');
    assert.is(machine.tick('2031-05-01T12:05Z').output, '');
    assert.equal([machine.notifications().length, machine.runLog().map(({ level }) => level)], [1, ['error']]);
  }),
);

test(
  'a run that cannot be recorded is still not repeated on every tick',
  onMachine((machine) => {
    nightly(machine);
    machine.mkdir(`${STATE}/last-run.json.new`);
    machine.tick('2031-05-01T12:00Z');
    machine.remove('.cache');
    assert.equal(machine.tick('2031-05-01T12:05Z').logged, []);
    assert.match(machine.run('validate').stderr, 'could not be written');

    machine.remove(STATE);
    machine.write(STATE, 'a file where the folder belongs');
    machine.exits(1, 'apply --if-due', at('2031-05-02T12:00Z'));
    assert.is(machine.exits(0, 'apply --if-due', at('2031-05-02T12:05Z')).output, '');
    assert.is(machine.notifications().length, 1);
  }),
);

test(
  'the doctor’s report keeps its own schedule, and a failure to write it is raised once',
  onMachine((machine) => {
    const reportTo = (output) => nightly(machine, { doctor: { schedule: '0 8 * * *', format: 'json', output } });
    reportTo('~/reports/doctor.json');
    assert.equal(machine.tick('2031-05-01T12:00Z').logged, ['apply', 'report']);
    assert.instance(JSON.parse(machine.read('reports/doctor.json')).findings, Array);
    assert.equal(machine.tick('2031-05-02T03:30Z').logged, ['apply']);

    reportTo('~/reports/doctor.json/inside-a-file');
    assert.equal(machine.tick('2031-05-02T08:00Z', 2).logged, ['report']);
    assert.equal(machine.tick('2031-05-02T08:05Z').logged, []);
    assert.match(machine.notifications().join('\n'), /^The regular doctor report failed.*$/);
    reportTo('~/other.json');
    const mended = machine.tick('2031-05-02T08:10Z');
    assert.equal([mended.logged, mended.output, machine.run('validate').stderr], [['report'], '', '']);
  }),
);

test(
  'a policy that schedules only the report is never applied',
  onMachine((machine) => {
    nightly(machine, { schedule: undefined, doctor: { schedule: '@weekly', output: '~/doctor.txt' } });
    const session = machine.session({ age: 90 });
    assert.equal(machine.tick('2031-05-01T12:00Z').logged, ['report']);
    assert.ok(machine.exists(session.path) && machine.exists('doctor.txt'));
  }),
);

test(
  'the run log is private and rotates, and one that cannot be written fails no run',
  onMachine((machine) => {
    nightly(machine);
    for (const number of [1, 2, 3, 4]) machine.write(`${STATE}/run${number}.log`, `older ${number}`);
    machine.write(`${STATE}/run.log`, 'x'.repeat(1024 * 1024));
    machine.ok('apply');
    assert.is(machine.runLog().length, 1);
    assert.is(statSync(machine.path(STATE, 'run.log')).mode & 0o777, 0o600);
    assert.is(machine.read(`${STATE}/run1.log`).length, 1024 * 1024);
    assert.equal([machine.read(`${STATE}/run4.log`), machine.exists(`${STATE}/run5.log`)], ['older 3', false]);

    machine.write(`${STATE}/run.log`, 'x'.repeat(1024 * 1024 - 10));
    machine.ok('apply');
    machine.ok('apply');
    assert.match(machine.read(`${STATE}/run1.log`).slice(-300), '"message":"apply"');
    assert.is(machine.runLog().length, 1);

    machine.remove(`${STATE}/run.log`);
    machine.mkdir(`${STATE}/run.log`);
    assert.match(machine.ok('apply'), 'Nothing to do');
  }),
);

test(
  '--if-due takes no flag that would narrow a run or lift its limit',
  onMachine((machine) => {
    nightly(machine);
    for (const flag of ['--dry-run', '--rule old', '--allow-over-limit'])
      assert.match(machine.exits(2, `apply --if-due ${flag}`).stderr, 'cannot be used with');
    assert.is(machine.json('apply --if-due').summary.dryRun, false);
  }),
);

test.run();
