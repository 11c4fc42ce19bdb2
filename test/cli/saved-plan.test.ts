import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY } from '../support/home.js';
import { uuidOf } from '../support/transcripts.js';

const RULES = [
  { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { turns: { min: 2 } } },
  { name: 'old', action: 'prune', match: { olderThan: '30d' } },
  { name: 'attic', action: 'archive', compress: true, match: { named: true } },
  { name: 'traces', action: 'sweep', what: 'traces' },
];

function saved(home) {
  home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules: RULES });
  home.ok('apply --dry-run --out plan.json');
  return JSON.parse(home.read('plan.json'));
}

test(
  'a saved plan does what was reviewed, and holds no conversation text',
  inHome((home) => {
    home.session({ age: 50, prompts: ['private words', 'more'] });
    home.session({ name: 'private name' });
    home.write(`.claude/tasks/${uuidOf('gone')}/1.json`, '{}', 5);
    const plan = saved(home);
    assert.not.match(home.read('plan.json'), 'private');
    const { actions, notices } = home.json('apply --plan plan.json');
    assert.equal(
      actions.map(({ type, paths, outcome }) => [type, paths, outcome]),
      plan.actions.map(({ type, paths }) => [type, paths, 'done']),
    );
    assert.equal(notices, []);
    assert.equal(home.json('apply --plan plan.json').actions, []);
  }),
);

test(
  'what changed or came of age since is left alone',
  inHome((home) => {
    const [same, changed, copied] = [
      home.session({ age: 50 }),
      home.session({ age: 50 }),
      home.session({ age: 50, turns: 2 }),
    ];
    const reviewed = home.write(`.claude/debug/${uuidOf('gone')}.txt`, 'log', 5);
    saved(home);
    home.write(changed.path, `${home.read(changed.path)}{"type":"mode"}\n`, 50);
    home.resume(copied, 'still old', 40);
    const unseen = [home.session({ age: 50 }).path, home.write(`.claude/debug/${uuidOf('later')}.txt`, 'log', 5)];
    assert.match(home.ok('apply --plan plan.json'), 'no longer fit the files');
    assert.equal([same.path, reviewed, copied.in('backup')].map(home.exists), [false, false, false]);
    assert.ok([changed.path, copied.path, ...unseen].every(home.exists));
  }),
);

test(
  'a plan is refused once the policy has changed',
  inHome((home) => {
    const { path } = home.session({ age: 50 });
    saved(home);
    home.write(POLICY, `${home.read(POLICY)}safety: { trashFor: 1d }\n`);
    assert.match(home.exits(3, 'apply --plan plan.json').stderr, 'policy has changed');
    assert.ok(home.exists(path));
  }),
);

test(
  'an action whose paths were edited is skipped, and those paths are not touched',
  inHome((home) => {
    const { path, side } = home.session({ age: 50 });
    const plan = saved(home);
    const strays = [
      home.write('.ssh/id_ed25519', 'key'),
      home.write(`${side}/../memory/MEMORY.md`, 'notes'),
      `${path}/../../../../.ssh`,
      'relative',
    ];
    const before = home.snapshot('.claude', '.ssh');
    for (const stray of strays) {
      home.write(
        'plan.json',
        JSON.stringify({ ...plan, actions: plan.actions.map((action) => ({ ...action, paths: [stray] })) }),
      );
      assert.match(home.ok('apply --plan plan.json'), 'no longer fit');
    }
    assert.equal(home.snapshot('.claude', '.ssh'), before);
  }),
);

test(
  'a plan cannot be made to take a session that the policy keeps',
  inHome((home) => {
    const [old, recent] = [home.session({ age: 50 }), home.session()];
    home.write('plan.json', JSON.stringify(saved(home)).replaceAll(old.id, recent.id));
    home.ok('apply --plan plan.json');
    assert.ok([old.path, recent.path].every(home.exists));
  }),
);

test(
  'a file that is no plan is refused',
  inHome((home) => {
    saved(home);
    for (const text of ['', '{}', '{"format":1,"actions":[{"paths":[3]}]}']) {
      home.write('plan.json', text);
      assert.match(home.exits(2, 'apply --plan plan.json').stderr, 'is not a plan');
    }
  }),
);

test.run();
