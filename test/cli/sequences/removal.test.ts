// Removing by hand a session that has several copies.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { copiesIn } from './support.js';

for (const command of ['prune --yes', 'clear code/app --all --yes']) {
  test(
    `a copy that goes too does not lift a retain rule: ${command}`,
    inHome((home) => {
      const { id } = home.session({ age: 100 });
      home.session({ id, profile: 'work', age: 100 });
      home.policy([{ name: 'only', action: 'retain', match: { profile: 'default' }, except: { backedUpIn: 'work' } }]);
      home.run(command);
      assert.equal(copiesIn(home), ['default present 1']);
    }),
  );
}

test(
  'prune --permanent of a stale copy leaves a fuller one in the trash, and says so',
  inHome((home) => {
    const { id } = home.session({ turns: 7 });
    home.session({ id, profile: 'work', turns: 4, age: 100 });
    home.ok('clear code/app -p default --all --yes');
    assert.match(home.ok('prune -p work --permanent --yes'), 'remains in the trash');
    home.ok(`restore ${id}`);
    assert.equal(copiesIn(home), ['default present 7']);
  }),
);

test(
  'prune --permanent deletes a trashed copy that has nothing of its own',
  inHome((home) => {
    const { id } = home.session({ turns: 4, age: 100 });
    home.session({ id, profile: 'work', turns: 7, age: 100 });
    home.ok('clear code/app -p default --all --yes');
    home.ok('prune --permanent --yes');
    assert.equal(home.snapshot(TRASH), {});
  }),
);

test.run();
