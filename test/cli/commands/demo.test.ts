import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Home, inHome, POLICY, ROOT } from '../../support/home.js';

test(
  'the example policy does what its dry run said, once, and undo gives back every byte',
  inHome((outer) => {
    assert.match(outer.ok('demo there'), 'Dry run of');
    const home = new Home(outer.path('there'));
    home.policy(home.read('example.yaml'));
    const before = home.snapshot();
    const planned = home.json('apply --dry-run').actions;
    assert.equal(home.snapshot(), before);
    assert.not(home.exists('.local'));

    const { actions } = home.json('apply');
    assert.equal(
      // A pack's size is known only once it is made.
      actions.map((action) => ({ ...action, packBytes: undefined })),
      planned.map((action) => ({ ...action, packBytes: undefined, outcome: 'done' })),
    );
    assert.equal([...new Set(actions.map(({ type }) => type))].sort(), [
      'archive',
      'configure',
      'handoff',
      'mark',
      'protect',
      'prune',
      'sweep',
    ]);
    assert.equal(home.json('apply').actions, []);
    home.ok('undo');
    assert.equal(home.snapshot(), before);
    assert.equal(home.json('apply --dry-run').notices, []);
  }),
);

test(
  'the demo starts with the default policy and a search, and its next steps find the same in the archive',
  inHome((home) => {
    const text = home.ok('demo there');
    assert.is(home.read(`there/${POLICY}`), readFileSync(`${ROOT}/presets/cautious.yaml`, 'utf8'));
    assert.match(text, /keep-small: pack[^]*try find invoice export -n 1\n.*Why does the invoice export time out/);
    const outputs = text
      .match(/(?<=^ {2})\S+try .*#.*/gm)
      .map((line) => execFileSync('/bin/sh', ['-c', line], { env: home.env, encoding: 'utf8', stdio: 'pipe' }));
    assert.match(outputs[1], /invoice export[^]*in the archive/);
  }),
);

test(
  'neither the demo nor its script follows the variables of the shell',
  inHome((home) => {
    const own = home.session({ root: 'elsewhere', age: 400, orphan: true });
    const env = { ...home.env, CLAUDE_CONFIG_DIR: home.path('elsewhere'), XDG_STATE_HOME: home.path('state') };
    home.ok(['demo', 'a demo'], { env });
    const output = execFileSync(home.path('a demo/try'), ['apply', '--json'], { env, encoding: 'utf8' });
    assert.not.match(output, own.id);
    assert.ok(JSON.parse(output).summary.done > 0);
    assert.not(home.exists('state'));
  }),
);

test(
  'the demo refuses a folder that holds something',
  inHome((home) => {
    home.write('used/file', 'mine');
    assert.match(home.exits(2, 'demo used').stderr, 'not empty');
  }),
);

test(
  'the example policy runs on an empty home, and makes no profile',
  inHome((home) => {
    home.policy(readFileSync(`${ROOT}/policies.example.yaml`, 'utf8'));
    assert.match(home.ok('apply'), 'Nothing to do');
    assert.equal(home.snapshot(), {});
  }),
);

test.run();
