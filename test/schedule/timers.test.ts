import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { crontab } from '../../src/schedule/crontab.js';
import { launchd } from '../../src/schedule/launchd.js';
import { hostOf } from '../../src/schedule/scheduler.js';
import { systemd } from '../../src/schedule/systemd.js';
import { CLI, POLICY, ROOT } from '../support/home.js';
import { at, NIGHTLY, onMachine, PRUNE_OLD } from './machine.js';

const ODD_HOME = String.raw`my home 100% %h & <it's> "é" $HOME \% \\`;
const UNITS = '.config/systemd/user';
const AGENT = 'Library/LaunchAgents/local.sessionctl.plist';
const PROGRAMS = { systemd: 'systemctl', launchd: 'launchctl', cron: 'crontab' };

function prepare(machine, ...programs) {
  for (const program of programs) machine.fake(program);
  machine.policy({ schedule: NIGHTLY, rules: [PRUNE_OLD] });
}

function checked(name, output) {
  const ajv = new Ajv({ strict: false });
  assert.ok(
    ajv.validate(JSON.parse(readFileSync(`${ROOT}/schemas/schedule-${name}.schema.json`, 'utf8')), output),
    ajv.errorsText(),
  );
  return output;
}

function verifyUnits(machine) {
  const { status, stdout, stderr, error } = spawnSync(
    'systemd-analyze',
    ['verify', '--user', 'sessionctl.timer', 'sessionctl.service'],
    {
      cwd: machine.path(UNITS),
      env: { PATH: process.env.PATH, HOME: machine.dir, XDG_RUNTIME_DIR: machine.mkdir('run') },
      encoding: 'utf8',
    },
  );
  assert.equal([error, status, (stdout + stderr).match(/^.*sessionctl\.(?:service|timer).*/gm)], [undefined, 0, null]);
}

/** The arguments for `env -i`, by each scheduler's own rules of quoting. */
const READERS = {
  systemd(machine) {
    verifyUnits(machine);
    const service = machine
      .read(`${UNITS}/sessionctl.service`)
      .replace(/%(.)/g, (_, next) => (next === '%' ? '%' : '?'));
    const words = (key) =>
      [...service.matchAll(new RegExp(`^${key}=(.*)`, 'gm'))].flatMap(([, value]) =>
        value.match(/"(?:\\.|[^"\\])*"/g).map((word) => JSON.parse(word)),
      );
    return [
      ...words('Environment'),
      ...words('ExecStart').map((word) => word.replace(/\$(.)/g, (_, next) => (next === '$' ? '$' : '?'))),
    ];
  },
  launchd(machine) {
    const script = 'import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], "rb"))))';
    const agent = JSON.parse(execFileSync('python3', ['-c', script, machine.path(AGENT)], { encoding: 'utf8' }));
    assert.equal([agent.Label, agent.StartInterval], ['local.sessionctl', 300]);
    return [...Object.entries(agent.EnvironmentVariables).map((pair) => pair.join('=')), ...agent.ProgramArguments];
  },
  cron(machine) {
    const [, command] = /^\*\/5 \* \* \* \* (.*)\n$/.exec(machine.read('bin/table'));
    assert.not.match(command, /(?<!\\)%|\\\\/);
    return ['/bin/sh', '-c', command.replaceAll('\\%', '%')];
  },
};

for (const [scheduler, read] of Object.entries(READERS)) {
  test(
    `${scheduler}: the command runs under env -i from an awkward home, on the same profiles and state`,
    onMachine((machine) => {
      prepare(machine, PROGRAMS[scheduler]);
      Object.assign(machine.env, { XDG_STATE_HOME: machine.path('state'), CLAUDE_CONFIG_DIR: machine.path('work') });
      const session = machine.session({ root: 'work', age: 90, cwd: '/nowhere/app' });
      const { files } = checked('print', machine.json(`schedule print --scheduler ${scheduler}`));
      assert.equal(checked('install', machine.json(`schedule install --scheduler ${scheduler}`)).files, files);
      for (const { path, text } of files) assert.is(machine.read(path ?? 'bin/table'), text);
      assert.ok(machine.exists(session.path));

      const run = () =>
        execFileSync('/usr/bin/env', ['-i', `PATH=${machine.env.PATH}`, ...read(machine)], {
          cwd: '/',
          encoding: 'utf8',
        });
      assert.match(run(), 'pruned 1 session');
      assert.not(machine.exists(session.path));
      const status = checked('status', machine.json('schedule status'));
      assert.equal(
        [status.timer.scheduler, status.timer.program, status.policy],
        [scheduler, CLI, machine.path(POLICY)],
      );
      assert.equal([status.lastRun.exitCode, status.lastRun.unattended, status.problems], [0, true, []]);

      assert.equal(checked('uninstall', machine.json('schedule uninstall')).removed, [scheduler]);
      assert.is(machine.json('schedule status').timer, null);
    }, ODD_HOME),
  );
}

test(
  'status notices a node that has been removed, whatever its path',
  onMachine(async (machine) => {
    prepare(machine, ...Object.values(PROGRAMS));
    const places = { home: machine.dir, configDir: machine.path('.config/sessionctl') };
    const host = await hostOf({ env: machine.env, places });
    const node = machine.path(ODD_HOME, 'node');
    for (const scheduler of [systemd, launchd, crontab]) {
      machine.symlink(process.execPath, node);
      scheduler.install({ node, program: CLI, policy: machine.path(POLICY), env: {} }, host);
      if (scheduler === systemd) verifyUnits(machine);
      machine.remove(node);
      const { problems } = machine.json('schedule status', { code: 1 });
      assert.equal(problems, [`The timer's node, ${node}, no longer exists. Run "sessionctl schedule install" again.`]);
      scheduler.uninstall(host);
    }
  }),
);

test(
  'installing twice leaves one crontab line, and the others keep their bytes',
  onMachine((machine) => {
    prepare(machine, 'crontab');
    const [before, after] = ['MAILTO=""\n\n# caf\xe9\r\n0 1 * * * sessionctl doctor\n', '@reboot date +\\%s\n'];
    const table = () => readFileSync(machine.path('bin/table'), 'latin1');
    writeFileSync(machine.path('bin/table'), before, 'latin1');
    assert.match(machine.ok('schedule install'), 'Installed a crontab line');
    writeFileSync(machine.path('bin/table'), table() + after, 'latin1');
    machine.ok('schedule install');
    assert.is(table(), before + machine.ok('schedule print') + after);
    machine.ok('schedule uninstall');
    assert.is(table(), before + after);
    assert.is(machine.ok('schedule uninstall'), 'No timer is installed.\n');
  }),
);

test(
  'a crontab that cannot be read is never written',
  onMachine((machine) => {
    prepare(machine);
    machine.fake('crontab', 'echo "crontab: Permission denied" >&2; exit 1');
    for (const command of ['install', 'uninstall'])
      assert.match(machine.exits(1, `schedule ${command}`).stderr, 'Permission denied');
    assert.ok(machine.calls('crontab').every(([flag]) => flag === '-l'));
  }),
);

test(
  'it picks a scheduler that answers, keeps to the one in use, and never leaves two timers',
  onMachine((machine) => {
    prepare(machine);
    assert.match(machine.exits(1, 'schedule install').stderr, 'sessionctl daemon');
    assert.match(machine.ok('schedule print'), /^\*\/5 .* apply --if-due #/);
    machine.fake('crontab');
    machine.fake('systemctl', 'echo "Failed to connect to bus" >&2; exit 1');
    assert.is(machine.json('schedule install').scheduler, 'cron');
    machine.fake('systemctl');
    assert.is(machine.json('schedule print').scheduler, 'cron');
    assert.equal(machine.json('schedule install --scheduler systemd').removed, ['cron']);
    assert.is(machine.read('bin/table'), '');
    assert.ok(machine.calls('systemctl').some((args) => args.join(' ') === '--user enable --now sessionctl.timer'));
    machine.ok('schedule uninstall');
    assert.equal([machine.snapshot(UNITS), machine.exists('bin/enabled')], [{}, false]);
    assert.is(machine.json('schedule print').scheduler, 'systemd');
  }),
);

test(
  'an install that the scheduler refuses leaves nothing behind, and the earlier timer in place',
  onMachine((machine) => {
    prepare(machine, 'crontab');
    machine.ok('schedule install');
    machine.fake('systemctl', '[ "$2" != enable ] || { echo "Access denied" >&2; exit 1; }');
    assert.match(machine.exits(1, 'schedule install --scheduler systemd').stderr, 'Access denied');
    assert.equal(machine.snapshot(UNITS), {});
    assert.is(machine.json('schedule status').timer.scheduler, 'cron');
  }),
);

test(
  'a launchd agent is loaded anew only when it has changed',
  onMachine((machine) => {
    prepare(machine, 'launchctl');
    for (const TZ of ['UTC', 'UTC', 'Asia/Tokyo']) machine.ok('schedule install --scheduler launchd', { env: { TZ } });
    assert.is(machine.calls('launchctl').filter(([verb]) => verb === 'bootstrap').length, 2);
    machine.remove('bin/loaded');
    assert.match(machine.exits(1, 'schedule status').stdout, 'launchd is not running it');
  }),
);

test(
  'install warns of the safety limit, and refuses a policy that could not run',
  onMachine((machine) => {
    machine.fake('crontab');
    machine.policy([PRUNE_OLD]);
    assert.match(machine.exits(2, 'schedule install').stderr, 'has no schedule');
    machine.policy({ schedule: NIGHTLY, rules: [{ name: 'keep', action: 'retain', match: { profile: 'nowhere' } }] });
    assert.match(machine.exits(2, 'schedule install').stderr, '"nowhere"');
    prepare(machine);
    assert.match(
      machine.exits(2, 'schedule install', { env: { CLAUDE_CONFIG_DIR: '/two\nlines' } }).stderr,
      'control character',
    );
    assert.match(
      machine.exits(2, 'schedule install', { env: { CLAUDE_CONFIG_DIR: '/long'.repeat(200) } }).stderr,
      'too long',
    );
    assert.not(machine.exists('bin/table'));
    for (let made = 0; made < 12; made++) machine.session({ age: 90 });
    assert.match(machine.ok('schedule install'), 'The first run would stop at the safety limit (50%), with 12 prunes');
  }),
);

test(
  'status shows the last run and the next ones of the timer’s own policy, and works when that is invalid',
  onMachine((machine) => {
    machine.fake('crontab');
    machine.write('own.yaml', `schedule: "${NIGHTLY}"\ntimezone: Asia/Tokyo\nrules: []\n`);
    machine.ok('schedule install --policy own.yaml');
    machine.ok('--policy own.yaml apply --if-due', at('2031-05-01T12:00Z'));
    const text = machine.ok('schedule status', at('2031-05-03T12:00Z'));
    assert.match(text, /Next runs +due now, then 2031-05-03 18:30, 2031-05-04 18:30, 2031-05-05 18:30\n/);
    assert.match(text, /Last run +2031-05-01 12:00, done\n/);
    machine.write('own.yaml', 'rules: 3\n');
    assert.match(
      machine.exits(1, 'schedule status').stdout,
      `No run can start: the policy has 1 error (${machine.path('own.yaml')}:1)`,
    );
  }),
);

test(
  'after an uninstall, the timer’s last failures are no longer shown',
  onMachine((machine) => {
    prepare(machine, 'crontab');
    machine.ok('schedule install');
    machine.policy({ schedule: NIGHTLY, rules: [{ name: 'keep', action: 'retain', match: { profile: 'nowhere' } }] });
    machine.exits(2, 'apply --if-due');
    machine.remove(POLICY);
    machine.exits(2, 'apply --if-due');
    assert.match(machine.exits(0, 'schedule uninstall').stderr, /run failed.*\n.*could not start/);
    assert.is(machine.exits(0, 'schedule status').stderr, '');
  }),
);

test.run();
