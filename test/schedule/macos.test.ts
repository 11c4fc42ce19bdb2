// macOS, with stand-ins for its programs.
import { createHash } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT, STATE } from '../support/home.js';
import { NIGHTLY, onMachine, PRUNE_OLD } from './machine.js';

const MAC = { node: ['--import', `${ROOT}/test/support/as-macos.js`] };
const LAUNCHCTL = `case "$1 $2" in
  "print gui/"*/*) [ -e "$here/loaded" ] ;;
  bootout*) /bin/rm "$here/loaded" && : > "$here/leaving" ;;
  bootstrap*) if [ -e "$here/leaving" ]; then /bin/rm "$here/leaving"; exit 5; fi; : > "$here/loaded" ;;
esac`;

const onMac = (body) =>
  onMachine((machine) => {
    machine.fake('scutil', 'echo Annas-MacBook');
    machine.fake('launchctl', LAUNCHCTL);
    machine.fake('osascript');
    return body(machine);
  });

test(
  '"when.host" knows a Mac by its own name on any network, and by its host name too',
  onMac((machine) => {
    const session = machine.session();
    const verdicts = ['annas-macbook', 'Annas-MacBook.local', 'dhcp-17', 'desktop'].flatMap((host) => {
      machine.policy([{ name: 'here', action: 'retain', when: { host } }]);
      return machine.verdicts([session], MAC);
    });
    assert.equal(verdicts, ['retain', 'retain', 'retain', 'keep']);
    assert.equal(machine.calls('scutil')[0], ['--get', 'LocalHostName']);
  }),
);

test(
  'the lock from before a reboot is passed over, although the network has changed the host name',
  onMac((machine) => {
    machine.policy([]);
    const lockOf = (name) => `${STATE}/lock/1--${createHash('sha256').update(name).digest('hex').slice(0, 8)}-0b--01`;
    machine.write(lockOf('Annas-MacBook'), '');
    machine.ok('apply', MAC);
    machine.write(lockOf('Another-Mac'), '');
    assert.match(machine.exits(3, 'apply', MAC).stderr, 'another sessionctl');
  }),
);

test(
  'a changed agent is loaded, although launchd refuses it at first',
  onMac((machine) => {
    machine.policy({ schedule: NIGHTLY, rules: [PRUNE_OLD] });
    for (const TZ of ['UTC', 'Asia/Tokyo']) machine.ok('schedule install', { ...MAC, env: { TZ } });
    assert.is(machine.calls('launchctl').filter(([verb]) => verb === 'bootstrap').length, 3);
    assert.is(machine.json('schedule status', MAC).timer.active, true);
  }),
);

test(
  'install, status and doctor name the folders for which a timer needs a permission',
  onMac((machine) => {
    const outputs = (options) =>
      ['schedule install --scheduler launchd', 'schedule status', 'doctor --only timer-access'].map((command) =>
        machine.ok(command, options).replace(/\s+/g, ' '),
      );
    machine.policy({ schedule: NIGHTLY, rules: [PRUNE_OLD] });
    for (const output of outputs(MAC)) assert.not.match(output, 'Full Disk Access');

    const profiles = { usb: '/Volumes/No such disk/claude', docs: machine.mkdir('Documents/claude') };
    machine.policy({ schedule: NIGHTLY, profiles, rules: [PRUNE_OLD] });
    for (const output of outputs(MAC)) assert.match(output, /out of \/Volumes and \S+Documents,.*Full Disk Access/);
    for (const output of outputs()) assert.not.match(output, 'Full Disk Access');
  }),
);

test(
  'install sends a trial notification, and a stopped night notifies with the command that passes the limit',
  onMac((machine) => {
    machine.policy({ schedule: NIGHTLY, rules: [PRUNE_OLD] });
    assert.match(machine.ok('schedule install', MAC), 'allow Script Editor');
    for (let made = 0; made < 12; made++) machine.session({ age: 90 });
    machine.exits(3, 'apply --if-due', MAC);
    const [trial, failure] = machine.calls('osascript').map((args) => args.at(-1));
    assert.match(trial, 'will be reported like this');
    assert.match(failure, '"sessionctl apply --allow-over-limit"');
  }),
);

test(
  'the period from device management beats the managed files',
  onMac((machine) => {
    machine.session();
    machine.policy([]);
    const outlook = () => machine.json('apply --dry-run', MAC).summary.cleanup[0];
    machine.write('system/Library/Application Support/ClaudeCode/managed-settings.json', '{"cleanupPeriodDays":7}');
    assert.is(outlook().days, 7);
    const file = machine.write('system/Library/Managed Preferences/com.anthropic.claudecode.plist', 'bplist00');
    machine.fake('plutil', `echo '{"cleanupPeriodDays":14}'`);
    const { days, setBy } = outlook();
    assert.equal([days, setBy], [14, { file, managed: true }]);
  }),
);

const STARTED = 'Wed Sep  9 09:54:56 2020';

function registered(machine, { pid = process.pid, age = 0 } = {}) {
  const session = machine.session({ age: 90 });
  const marker = { pid, sessionId: session.id, pidDomain: 'darwin', procStart: STARTED };
  machine.write(`.claude/sessions/${pid}.json`, JSON.stringify(marker), age);
  machine.policy([PRUNE_OLD]);
  return session;
}

test(
  'a marker holds its session unless a later process has taken its pid',
  onMac((machine) => {
    const session = registered(machine, { age: 10 });
    const verdicts = [
      `echo "${STARTED}  "`,
      'echo "Wed Sep  9 18:54:56 2020"',
      'exit 1',
      'echo "Fri Jan  1 00:00:00 2100"',
    ].flatMap((script) => {
      machine.fake('ps', script);
      return machine.verdicts([session], MAC);
    });
    assert.equal(verdicts, ['held', 'held', 'held', 'prune']);
  }),
);

test(
  "seen from Linux, as in a container, a Mac's marker holds its session for a day",
  onMachine((machine) => {
    const sessions = [registered(machine, { pid: 4_999_998 }), registered(machine, { pid: 4_999_999, age: 2 })];
    assert.equal(machine.verdicts(sessions), ['held', 'prune']);
  }),
);

test.run();
