// Undoing a run where the vault or the passing of time has a part.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tryScenario } from '../../executor/trials.js';
import { inHome } from '../../support/home.js';
import { ARCHIVE_OLD, copiesIn, RETAIN_ALL } from './support.js';

for (const nightsBetween of [0, 1]) {
  test(
    `a forced handoff onto a retained session is undone whole, ${nightsBetween} runs later`,
    inHome((home) => {
      const { id } = home.session({ prompts: ['a', 'b'], files: { 'SIDE/tool-results/b.txt': 'b' } });
      home.session({ id, profile: 'work', prompts: ['a', 'x', 'y'], files: { 'SIDE/tool-results/x.txt': 'x' } });
      home.policy([RETAIN_ALL]);
      home.ok('apply');
      const before = home.snapshot();
      home.ok(`handoff work ${id} --force`);
      if (nightsBetween > 0) home.ok('apply');
      home.ok('undo');
      assert.equal(home.snapshot(), before);
      assert.equal(copiesIn(home), ['default present 2', 'work present 3']);

      home.ok('apply');
      home.remove('.claude-profiles/work/projects');
      home.ok('restore --vanished');
      assert.equal(home.snapshot(), before);
    }),
  );
}

test(
  'a session that was restored from the vault and continued stays in its profile',
  inHome((home) => {
    const session = home.session({ age: 70 });
    home.policy([ARCHIVE_OLD]);
    home.ok('apply');
    home.ok(`restore ${session.id}`);
    home.resume(session, 'more');
    assert.match(home.exits(3, 'undo').stdout, 'changed since it was restored');
    assert.equal(copiesIn(home), ['default present 2']);
  }),
);

test(
  'lowering the cleanup period again says how many sessions that would cost by now',
  inHome((home) => {
    home.session({ age: 20 });
    home.session({ age: 20, name: 'Has a safety copy' });
    home.policy([{ name: 'named', action: 'retain', match: { named: true } }]);
    home.ok('apply');
    assert.equal(home.json('undo --dry-run').notices, []);
    assert.match(
      home.json('undo --dry-run', { days: 100 }).notices[0].message,
      'will delete 2 sessions when it next runs (the archive has 1 of them)',
    );
  }),
);

test('a line that is appended while a restore is undone does not go to the trash', async () => {
  const { failures } = await tryScenario('undo restore from the trash', ['a client that appends']);
  assert.equal(failures, []);
});

test(
  'undoing a run a second time leaves its safety copies alone',
  inHome((home) => {
    home.session({ name: 'kept' });
    home.policy([{ name: 'named', action: 'retain', match: { named: true } }]);
    home.ok('apply');
    home.ok('undo 1');
    assert.equal(home.json('undo 1').actions, []);
  }),
);

test.run();
