// Time that a wrong clock made up is no time waited.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';

const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '60d' } };
const BEHIND = { days: -20 };

test(
  'what is cleared while the clock is behind has its whole time in the trash once the clock is put right',
  inHome((home) => {
    const sessions = [home.session({ age: 40 }), home.session({ age: 40 })];
    home.policy([PRUNE]);
    home.ok('apply');
    for (const { id } of sessions) home.ok(`clear ${id} --yes`, BEHIND);
    assert.match(home.ok('apply'), 'The clock has leapt');
    home.ok('apply', { days: 13 });
    assert.is(home.json('trash list', { days: 13 }).length, 2);
    home.ok('apply', { days: 15 });
    assert.equal(home.snapshot(TRASH), {});
  }),
);

test(
  'so has the hold on what is restored',
  inHome((home) => {
    const { id, path } = home.session({ age: 100 });
    home.policy([PRUNE]);
    home.ok('apply');
    home.ok(`restore ${id}`, BEHIND);
    for (const days of [0, 13]) home.ok('apply', { days });
    assert.ok(home.exists(path));
    home.ok('apply', { days: 15 });
    assert.not(home.exists(path));
  }),
);

test.run();
