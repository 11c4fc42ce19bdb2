// The sweep that stands in for the built-in cleanup, which no rule has asked for.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { RETAIN_ALL } from './support.js';

function leftAfterApply(home, ages) {
  home.session();
  for (const [path, age] of Object.entries(ages)) home.write(path, 'text', age);
  home.policy([RETAIN_ALL]);
  home.ok('apply');
  return Object.keys(ages).filter(home.exists);
}

test(
  'a folder that somebody made among the caches stays',
  inHome((home) => {
    const own = { '.claude/backups/before-upgrade/settings.json': 90, '.claude/plans/done/launch.md': 90 };
    assert.equal(leftAfterApply(home, { ...own, '.claude/plans/stale-plan.md': 90 }), Object.keys(own));
  }),
);

test(
  'a profile that shares the store keeps its caches for its own, longer period',
  inHome((home) => {
    home.symlink('.claude/projects', '.ccs/instances/work/projects');
    home.write('.ccs/instances/work/settings.json', '{ "cleanupPeriodDays": 365 }');
    const [recent, stale] = ['.ccs/instances/work/plans/recent-plan.md', '.ccs/instances/work/plans/stale-plan.md'];
    assert.equal(leftAfterApply(home, { [recent]: 90, [stale]: 400 }), [recent]);
    home.ok('apply');
    assert.ok(home.exists(recent));
  }),
);

test.run();
