import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runPolicyTests } from '../../../src/engine/commands/test.js';
import { parsePolicy } from '../../../src/policy/load.js';
import { proposedPolicy } from '../../../src/policy/proposal.js';
import { onMachine } from '../../schedule/machine.js';
import { CLI, inHome, POLICY, ROOT } from '../../support/home.js';

/** Runs `init` on a pseudo-terminal, and types the next answer at each question. */
async function answering(machine, answers) {
  const command = `'${process.execPath}' '${CLI}' init`;
  const args =
    process.platform === 'darwin' ? ['-q', '/dev/null', '/bin/sh', '-c', command] : ['-qec', command, '/dev/null'];
  const child = spawn('/usr/bin/script', args, {
    env: { ...machine.env, SHELL: '/bin/sh', NO_COLOR: '1' },
    timeout: 120_000,
  });
  let [screen, asked] = ['', 0];
  child.stdout.on('data', (data) => {
    screen += data;
    const questions = screen.match(/\[(?:Y\/n|y\/N|never)\] /g)?.length ?? 0;
    while (asked < questions) child.stdin.write(answers[asked++] ?? '\x04');
  });
  const [code] = await once(child, 'close');
  return { code, screen };
}

test(
  'without a terminal, init writes the cautious policy, gives the numbers and previews it',
  inHome((home) => {
    home.session({ orphan: true, project: 'code/gone', age: 200 });
    home.session({ orphan: true, project: 'code/gone' });
    const before = home.snapshot();
    const output = home.ok('init');
    assert.match(output, /2 sessions \([\d.]+ K?B\) belong to projects that are gone/);
    assert.match(output, 'Dry run of ~/.config/sessionctl/policies.yaml');
    assert.match(output, 'usage-dirs');
    assert.is(home.read(POLICY), readFileSync(`${ROOT}/presets/cautious.yaml`, 'utf8'));
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'init never overwrites, whatever the policy is called or links to',
  inHome((home) => {
    home.write('.config/sessionctl/policies.yml', 'not even valid: [');
    assert.match(home.exits(3, 'init --preset tidy').stderr, 'never overwrites');
    home.symlink('dotfiles/not-cloned-yet.yaml', 'link.yaml');
    home.exits(3, 'init --policy link.yaml');
    assert.equal([home.exists(POLICY), home.exists('dotfiles')], [false, false]);
  }),
);

test(
  'each preset is written as it ships',
  inHome((home) => {
    for (const name of ['tidy', 'private', 'keep-everything']) {
      home.ok(`init --preset ${name} --policy ${name}.yaml`);
      assert.is(home.read(`${name}.yaml`), readFileSync(`${ROOT}/presets/${name}.yaml`, 'utf8'));
    }
  }),
);

test(
  'on a terminal, init asks, writes what was answered and installs the timer',
  onMachine(async (machine) => {
    machine.fake('crontab');
    const [old, named] = [machine.session({ age: 200 }), machine.session({ age: 200, name: 'Mine' })];
    const packed = machine.session({ age: 40 });
    const { code, screen } = await answering(machine, [
      'n\r',
      '\r',
      '\r',
      'perhaps\r',
      'y\r',
      '6m\r',
      '6 months\r',
      'y\r',
    ]);
    assert.is(code, 0, screen);
    assert.match(screen, /1 session \([\d.]+ K?B\) has a name/);
    assert.match(screen, 'is ambiguous');
    assert.equal(machine.verdicts([old, named, packed]), ['prune', 'archive', 'archive']);
    machine.ok('apply');
    assert.equal(machine.verdicts([named]), ['retain']);
    assert.match(machine.read('bin/table'), '--if-due');
  }),
);

test(
  'it offers to declare each folder that looks like a profile, and counts the sessions of those that it declares',
  onMachine(async (machine) => {
    const [declined, declared] = ['.claude-old', '.claude-work'].map((root) => machine.session({ root, age: 200 }));
    const { code, screen } = await answering(machine, ['n\r', ...Array(7).fill('\r')]);
    assert.is(code, 0, screen);
    assert.match(screen, /~\/.claude-work has 1 session[^]*profile "work"\?[^]*1 session .* is in 1 project/);
    assert.match(machine.read(POLICY), 'profiles:\n  work: ~/.claude-work\n');
    assert.equal(machine.verdicts([declined, declared]), [undefined, 'archive']);
  }),
);

test(
  'Ctrl-C at a question writes nothing',
  onMachine(async (machine) => {
    assert.is((await answering(machine, ['y\r', '\x03'])).code, 1);
    assert.not(machine.exists(POLICY));
  }),
);

test('any answers give a valid policy that passes its own tests', () => {
  const yes = fc.boolean();
  const maxDays = fc.constantFrom(undefined, 1, 14, 15, 30, 31, 32, 90, 91, 4000);
  const answers = fc.record({
    keepNamed: yes,
    keepRecent: yes,
    pruneOrphans: yes,
    pruneHeadless: yes,
    packOld: yes,
    maxDays,
  });
  fc.assert(
    fc.property(
      answers,
      (given) => runPolicyTests(parsePolicy(proposedPolicy(given), '/p.yaml', { home: '/h' })).failed === 0,
    ),
    { seed: 3, numRuns: 200 },
  );
});

test.run();
