import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY } from '../support/home.js';

const rule = (...lines) => `rules:\n  - name: r\n${lines.map((line) => `    ${line}\n`).join('')}`;
const pruning = (match) => rule('action: prune', `match: { ${match} }`);
const PRUNE_ALL = '  - { name: all, action: prune, match: { olderThan: 14d } }\n';

for (const [what, text, place, cause] of [
  ['a zero duration', pruning('olderThan: 0d'), '4:25', 'longer than zero'],
  ['a duration without a unit', pruning('olderThan: 30'), '4:25', 'needs a unit'],
  ['the ambiguous m', pruning('olderThan: 6m'), '4:25', '6mo for months or 6min'],
  ['a size with a comma', pruning('size: { min: "1,5GB" }'), '4:27', 'comma'],
  ['a duration beside a wrong type', pruning('olderThan: 6m, named: no'), '4:25', '6mo for months or 6min'],
  ['a no-break space', rule('action:\u00A0retain'), '3:12', 'no-break space'],
  ['the action keep', rule('action: keep'), '3:13', 'did you mean "retain"'],
  ['a handoff without a mode', rule('action: handoff', 'to: backup'), '2:5', 'use one of: copy, move'],
  ['a size that is no range', pruning('size: ">10MB"'), '4:20', '{ min: …, max: … }'],
  ['an empty match', rule('action: prune', 'match:'), '4:5', '"match" is empty'],
  ['an empty selector', rule('action: prune', 'match: {}'), '4:12', '"match" is empty'],
  ['an empty list', pruning('project: []'), '4:23', '"project" is empty'],
  ['a prune rule without a limit', rule('action: prune'), '2:5', 'would prune every session'],
  ['a repeated key', rule('action: prune', 'action: prune', 'match: { named: true }'), '4:5', 'stands twice'],
  ['an id that YAML reads as a number', pruning('id: 12345e67'), '4:18', 'put it in quotes'],
  ['a name in place of an id', pruning('id: "my session"'), '4:18', 'use "title"'],
  ['a misspelt key', pruning('olderthan: 30d'), '4:14', 'did you mean "olderThan"'],
  ['a misspelt action', rule('action: retian'), '3:13', 'did you mean "retain"'],
  ['a key of another action', rule('action: retain', 'permanent: true'), '4:5', 'unknown key "permanent"'],
  ['yes for true', pruning('orphaned: yes'), '4:24', 'true or false'],
  ['a handoff without a mode', rule('action: handoff', 'to: backup'), '2:5', '"mode" is missing'],
  ['a count without its group', rule('action: retain', 'last: 5'), '4:11', 'per: project'],
  ['a relative project', pruning('project: code/app'), '4:23', 'not a full path'],
  ['a variable in a path', pruning('project: $HOME/app'), '4:23', 'not expanded'],
  ['a variable inside a path', pruning('project: /home/$USER/app'), '4:23', 'not expanded'],
  ['a space escaped as for a shell', pruning('project: ~/My\\ App'), '4:23', 'no backslash'],
  ['two paths with a comma', rule('action: retain', 'match:', '  project: ~/a, ~/b'), '5:16', 'write a list'],
  [
    'two paths without dashes',
    rule('action: retain', 'match:', '  project:', '    /a', '    /b'),
    '6:9',
    'write a list',
  ],
  ['two hosts with a comma', rule('action: retain', 'when:', '  host: a, b'), '5:13', 'write a list'],
  ['a negated branch', pruning('branch: "!main"'), '4:22', 'does not negate'],
  ['a glob of optional includes', 'include: [{ path: "d/*.yaml", optional: true }]\n', '1:11', 'list each file'],
  ['a variable in an optional include', 'include: [{ path: $HOST.yaml, optional: true }]\n', '1:11', 'not expanded'],
  ['a bare tilde', pruning('project: ~'), '4:23', 'bare ~'],
  ['an age that nothing has', pruning('olderThan: 9d, newerThan: 2d'), '4:40', 'no session can match'],
  ['six cron fields', 'schedule: "0 30 3 * * *"\n', '1:11', 'seconds'],
  ['a date that never comes', 'schedule: "0 0 30 2 *"\n', '1:11', 'not a schedule'],
  ['an unknown time zone', 'schedule: "@daily"\ntimezone: Mars/Base\n', '2:11', 'not a time zone'],
  ['a tab as indentation', 'rules:\n\t- name: r\n', '2:1', 'spaces, not tabs'],
  ['an empty file', '', '1:1', 'the file is empty'],
  ['a newer language', 'version: 2\n', '1:10', '"version" cannot be 2'],
  ['an unknown check', 'doctor: { checks: { orphan: warn } }\n', '1:21', 'did you mean "orphans"'],
  ['two rules of one name', `${rule('action: retain')}  - { name: r, action: archive }\n`, '4:5', 'also named "r"'],
  ['a missing include', 'include: [more.yaml]\n', '1:11', 'optional: true'],
  ['an include of itself', 'include: policies.yaml\n', '1:10', 'includes itself'],
  ['a test that checks nothing', 'tests: [{ name: t, session: { age: 2d } }]\n', '1:9', 'checks nothing'],
  ['an alias inside its anchor', 'rules: &a [*a]\n', '1:12', 'its own anchor'],
  [
    'a prune rule that a shorter one always beats',
    `${pruning('project: ~/keep, olderThan: 90d')}${PRUNE_ALL}`,
    '2:5',
    /"except".*"retain"/,
  ],
  [
    'a beaten rule with the same exception as the other',
    `${pruning('project: ~/keep, olderThan: 90d')}    except: &e { named: true }\n${PRUNE_ALL.replace('} }', '}, except: *e }')}`,
    '2:5',
    'prunes all of the same sessions sooner',
  ],
]) {
  test(
    `${what} is refused with its place, and nothing changes`,
    inHome((home) => {
      home.session({ age: 400, orphan: true });
      const before = home.snapshot();
      home.policy(text);
      const { stderr } = home.exits(2, 'apply');
      assert.match(stderr, `policies.yaml:${place}: `);
      assert.match(stderr, cause);
      assert.equal(home.snapshot(), before);
    }),
  );
}

test(
  'every error is reported at once, with its line',
  inHome((home) => {
    home.policy(`safety: { minIdle: 5m }\n${pruning('olderthan: 30d, named: 1')}`);
    const { stderr } = home.exits(2, 'validate');
    assert.match(stderr, /1 \| safety: \{ minIdle: 5m \}\n {25}\^/);
    assert.match(stderr, 'has 3 errors');
    assert.equal(
      home.json('validate', { code: 2 }).errors.map(({ line, column }) => [line, column]),
      [
        [1, 20],
        [5, 14],
        [5, 37],
      ],
    );
  }),
);

test(
  'an unknown profile stops apply, but not validate',
  inHome((home) => {
    home.session({ profile: 'work' });
    home.policy([{ name: 'keep', action: 'retain', match: { profile: 'wrok' } }]);
    home.ok('validate');
    assert.match(home.exits(2, 'apply').stderr, 'did you mean "work"');
  }),
);

test(
  'a policy in the current folder is never used',
  inHome((home) => {
    home.write('repo/policies.yaml', pruning('olderThan: 1d'));
    assert.match(home.exits(2, 'apply', { cwd: 'repo', env: { XDG_CONFIG_HOME: '.' } }).stderr, 'sessionctl init');
  }),
);

test(
  'the flag outranks the variable, which outranks the usual file',
  inHome((home) => {
    for (const name of ['flag.yaml', 'variable.yaml', POLICY.replace('.yaml', '.yml')])
      home.write(name, 'version: 1\n');
    const env = { SESSIONCTL_POLICY: home.path('variable.yaml') };
    assert.match(home.json('--policy flag.yaml validate', { env }).file, /flag.yaml$/);
    assert.match(home.json('validate', { env }).file, /variable.yaml$/);
    assert.match(home.json('validate').file, /policies.yml$/);
    assert.match(home.exits(2, 'apply --dry-run --policy missing.yaml').stderr, 'does not exist');
  }),
);

const bomb = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]`);
for (const [what, files, cause] of [
  ['a policy past 512 KiB', { [POLICY]: `#${'x'.repeat(600_000)}` }, 'larger than 512 KiB'],
  ['aliases that multiply', { [POLICY]: ['a0: &a0 [x]', ...bomb].join('\n') }, 'aliases expand'],
  ['brackets nested without end', { [POLICY]: `rules: ${'['.repeat(200_000)}` }, 'more than 20,000'],
  ['lists nested deeper than the stack', { [POLICY]: `${'- '.repeat(19_000)}x` }, 'policies.yaml:1:'],
  ['UTF-16', { [POLICY]: Buffer.from('\uFEFFversion: 1\n', 'utf16le') }, 'not UTF-8'],
  [
    'includes nested too deep',
    Object.fromEntries(
      Array.from({ length: 12 }, (_, at) => [at === 0 ? POLICY : `${at}.yaml`, `include: ~/${at + 1}.yaml`]),
    ),
    'more than 8 deep',
  ],
]) {
  test(
    `${what} is refused in a small heap`,
    inHome((home) => {
      for (const [path, content] of Object.entries(files)) home.write(path, content);
      assert.match(home.exits(2, 'validate', { node: ['--max-old-space-size=128'] }).stderr, cause);
    }),
  );
}

test(
  'the retain rule that is advised for a beaten rule makes the policy valid',
  inHome((home) => {
    const beaten = `${pruning('project: ~/keep, olderThan: 90d')}${PRUNE_ALL}`;
    home.policy(`${beaten}  - { name: keep, action: retain, match: { project: ~/keep, newerThan: 90d } }\n`);
    home.ok('validate');
    home.policy(`${beaten}  - { name: keep, action: retain, match: { project: ~/keep, newerThan: 60d } }\n`);
    home.exits(2, 'validate');
  }),
);

test.run();
