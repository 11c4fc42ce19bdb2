// How `last` and a budget rank a session that went from /proj to /shop.
import { test } from 'uvu';
import { prune, retain } from '../support/planning/rules.js';
import { planFor, table } from '../support/planning/table.js';

const fates = table((input, scene) => [
  planFor(input, scene)
    .decisions.map(({ verdict }) => verdict)
    .join(' '),
]);

const moved = (age) => ({ age, project: '/shop', formerProjects: ['/proj'] });
const inShop = { id: 'b', age: 10, project: '/shop' };
const inProj = { id: 'c', age: 30, project: '/proj' };
const newest = (per) => ({ keep: retain(undefined, { last: 1, per }) });
const budget = (per) => ({ cap: prune(undefined, { maxCount: 1, per }) });

fates(
  'it is retained among the newest in either, and takes no place in the former',
  { rules: newest('project'), sessions: [moved(20), inShop, inProj] },
  'retain retain retain',
);
fates(
  'but not if it is in neither',
  { rules: newest('project'), sessions: [moved(40), inShop, inProj] },
  'keep retain retain',
);
fates(
  'it is not pruned while it is within one budget, and does not count against the former',
  { rules: budget('project'), sessions: [moved(20), inShop, inProj] },
  'keep keep keep',
);
fates('past both, it is', { rules: budget('project'), sessions: [moved(40), inShop, inProj] }, 'prune keep keep');
fates('a former project is no profile', { rules: newest('profile'), sessions: [moved(20), inShop] }, 'keep retain');

test.run();
