// The safety limit, beside an archive.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { ARCHIVE_OLD } from './support.js';

function fill(home, { archived, inUse }) {
  for (let made = 0; made < archived; made++) home.session({ age: 100 });
  for (let made = 0; made < inUse; made++) home.session({ age: 5 });
  home.policy([ARCHIVE_OLD]);
  home.ok('apply');
}

test(
  'a large archive does not let a rule take every session that is in use',
  inHome((home) => {
    fill(home, { archived: 15, inUse: 10 });
    const before = home.snapshot();
    home.policy([{ name: 'slip', action: 'prune', match: { olderThan: '3d' } }]);
    assert.match(home.exits(3, 'apply').stdout, '10 prunes among 10 sessions');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'a small archive can be pruned whole',
  inHome((home) => {
    fill(home, { archived: 10, inUse: 15 });
    home.policy([{ name: 'end', action: 'prune', match: { archived: true, olderThan: '90d' } }]);
    assert.is(home.json('apply').actions.filter(({ type }) => type === 'prune').length, 10);
  }),
);

test.run();
