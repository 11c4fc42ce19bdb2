// Every command that a message prints is run in a shell, as printed.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { TOKEN } from '../doctor/fakes.js';
import { onMachine, PRUNE_OLD } from '../schedule/machine.js';
import { inHome } from '../support/home.js';
import { installCli } from '../support/tmux.js';

const FILE = "dot files/it's.yaml";
const KEEP = { name: 'keep', action: 'retain', match: { named: true } };
const OLD = { name: 'old', action: 'prune', match: { olderThan: '20d' } };

/** In double quotes, after a colon, or on a line of their own. */
const commandsIn = (text) =>
  [...text.matchAll(/"(sessionctl [^"\n]+)"|(?:: |^ +)(sessionctl (?!takes over)[^#\n]+)/gm)].map(([, quoted, bare]) =>
    (quoted ?? bare).trim(),
  );

function shell(home, command) {
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: '/', env: home.env, encoding: 'utf8' });
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}

/** A home whose policy only `--policy` finds. Its usual policy is invalid, so a command that loses the flag fails. */
const withOwnPolicy = (policy, body) =>
  inHome((home) => {
    installCli(home);
    home.env.COLUMNS = '40';
    home.policy('rules: none');
    if (policy) home.write(FILE, stringify(policy));
    const output = (...args) => home.run(['--policy', FILE, ...args]).output;
    const printed = (text, verb) => {
      const commands = commandsIn(text);
      for (const command of commands) assert.match(command, /^sessionctl --policy '/, text);
      const found = commands.find((command) => command.includes(`.yaml' ${verb}`));
      assert.ok(found, `no "${verb}" in:\n${text}`);
      return found;
    };
    return body({ home, output, printed, follow: (text, verb) => shell(home, printed(text, verb)) });
  });

test(
  'the next steps of init use the file that it wrote',
  withOwnPolicy(undefined, ({ home, output, printed, follow }) => {
    home.session({ name: 'plan' });
    const text = output('init');
    assert.match(follow(text, 'test'), 'passed');
    assert.match(follow(text, 'apply'), `Applied ~/${FILE}`);
    const print = printed(text, 'schedule install').replace(/install$/, 'print --json --scheduler launchd');
    assert.match(shell(home, print), 'dot files');
  }),
);

test(
  'the ways back that apply and explain print',
  withOwnPolicy({ rules: [OLD] }, ({ home, output, follow }) => {
    const session = home.session({ age: 25, profile: 'my work' });
    follow(output('apply'), 'undo');
    assert.ok(home.exists(session.path));
    const other = home.session({ age: 25, profile: 'my work' });
    output('apply');
    follow(output('explain', other.id), 'restore');
    assert.ok(home.exists(other.path));
  }),
);

test(
  'a notice keeps its command on one line, and has it in JSON too',
  withOwnPolicy({ rules: [OLD] }, ({ home, output, printed, follow }) => {
    const { id, path } = home.session({ age: 25 });
    output('apply');
    home.write(FILE, stringify({ rules: [OLD, { ...KEEP, match: { id } }] }));
    const text = output('apply', '--dry-run');
    const [{ message }] = JSON.parse(output('apply', '--dry-run', '--json')).notices;
    assert.is(printed(message, 'restore'), printed(text, 'restore'));
    follow(text, 'restore');
    assert.ok(home.exists(path));
  }),
);

test(
  "doctor's fixes, in text and in JSON",
  withOwnPolicy({ rules: [KEEP] }, ({ home, output, printed, follow }) => {
    const { path } = home.session({ name: 'plan' });
    follow(output('doctor'), 'apply');
    home.remove(path);
    const { findings } = JSON.parse(output('doctor', '--only', 'vanished', '--json'));
    const text = output('doctor');
    assert.is(printed(findings[0].fix, 'restore'), printed(text, 'restore'));
    follow(text, 'restore --vanished');
    assert.ok(home.exists(path));
  }),
);

test(
  "doctor's fix for a secret names the policy, and one for another program stays on one line too",
  withOwnPolicy({ rules: [KEEP] }, ({ home, output, printed }) => {
    home.session({ prompts: [`use ${TOKEN}`] });
    printed(output('doctor', '--only', 'secrets'), 'clear -s');
    const file = home.write('.claude/.credentials.json', '{}');
    chmodSync(file, 0o644);
    assert.match(output('doctor', '--only', 'credentials'), `chmod 600 ${file}\n`);
  }),
);

test(
  'hints and errors of other commands',
  withOwnPolicy({ rules: [KEEP] }, ({ home, output, printed, follow }) => {
    const { id } = home.session();
    follow(output('undo', '99'), 'log');
    follow(output('unpin', id), 'pin --list');
    printed(output('pin', id), 'apply');
    assert.match(follow(output('explain', id), 'unpin'), 'Unpinned');
    printed(output('report'), 'report --html');
    printed(output('explain', 'code/app'), 'explain ID');
  }),
);

test(
  'the failure of a scheduled run names the policy of that run, whichever the reader uses',
  withOwnPolicy(undefined, ({ home, output, follow }) => {
    const { path } = home.session({ age: 25 });
    home.write(FILE, stringify({ schedule: '@daily', rules: [{ ...OLD, match: { profile: 'absent' } }] }));
    output('apply', '--if-due');
    home.write(FILE, stringify({ schedule: '@daily', rules: [OLD] }));
    assert.match(follow(home.run('log').stderr, 'apply --dry-run'), `Dry run of ~/${FILE}`);
    assert.ok(home.exists(path));
  }),
);

test(
  "the command that mends a timer keeps it on the timer's policy",
  onMachine((machine) => {
    machine.fake('crontab');
    const file = machine.write('own.yaml', stringify({ schedule: '@daily', rules: [PRUNE_OLD] }));
    machine.ok(['--policy', file, 'schedule', 'install']);
    machine.write('bin/table', machine.read('bin/table').replace(process.execPath, '/gone/node'));
    assert.match(
      machine.exits(1, 'schedule status').stdout,
      `Run "sessionctl --policy ${file} schedule install" again`,
    );
  }),
);

test(
  'the usual policy gets no flag, unless the variable names another',
  inHome((home) => {
    const file = home.policy([KEEP]);
    assert.match(home.ok(['--policy', file, 'report']), '"sessionctl report --html"');
    const env = { SESSIONCTL_POLICY: home.path('other.yaml') };
    assert.match(home.ok(['--policy', file, 'report'], { env }), `"sessionctl --policy ${file} report --html"`);
  }),
);

test(
  'a title that looks like a command is left as it is',
  withOwnPolicy({ rules: [KEEP] }, ({ home, output }) => {
    const name = 'why: sessionctl apply';
    assert.match(output('explain', home.session({ name }).id), name);
  }),
);

test(
  "commands in the demo go through its script, and so never reach the reader's own store",
  inHome((home) => {
    home.ok('demo made-up');
    const launcher = home.path('made-up/try');
    const [, undo] = /To take this back: (.*)/.exec(shell(home, `${launcher} apply`));
    assert.is(undo, `${launcher} undo 1`);
    shell(home, undo);
    assert.equal(commandsIn(shell(home, `${launcher} doctor --fail-on never`)), []);
  }),
);

test.run();
