// When a verdict can be told from one project's sessions alone.
import { test } from 'uvu';
import { standsAmongAll } from '../../src/rules/locality.js';
import { decide } from '../../src/rules/plan.js';
import { BACKUP, OLD, old, prune, retain } from './rules.js';
import { NOW } from './scene.js';
import { table } from './table.js';

const standing = table(({ policy, inventory }) => {
  const [decision] = decide(policy, inventory, NOW);
  return [`${decision.verdict} ${standsAmongAll(decision, policy) ? 'stands' : 'may change'}`];
});

const newest = (per) => retain(undefined, { last: 1, per });
const budget = (per) => prune(undefined, { maxCount: 1, per });
const ranking = { budget: budget('all') };
const keep = retain(OLD);

for (const [name, rules, session, expected] of [
  ['no rule ranks sessions', { old, other: retain({ named: true }) }, {}, 'prune stands'],
  ['the newest are counted by project', { r: newest('project') }, { turns: 0, replied: false }, 'keep stands'],
  ['a budget is by project', { r: budget('project') }, {}, 'keep stands'],
  ['the newest are counted by profile', { old, r: newest('profile') }, {}, 'retain may change'],
  ['a budget is for all', ranking, {}, 'keep may change'],
  ['a client has it open', ranking, { running: true }, 'held stands'],
  ['a plain rule retains it', { ...ranking, keep }, {}, 'retain stands'],
  ['such a rule selects one that is held', { ...ranking, keep }, { mtime: 0 }, 'held stands'],
  ['only a removal selects one that is held', { ...ranking, old }, { mtime: 0 }, 'held may change'],
  ['such a rule retains only others', { r: newest('all'), other: retain({ named: true }) }, {}, 'retain may change'],
  ['its owner purged it', { ...ranking, keep }, { purged: true, standing: 'vanished' }, 'prune may change'],
  ['it is from the desktop app', { ...ranking, keep }, { origin: 'desktop' }, 'held may change'],
  [
    'a backup lifts that rule',
    { ...ranking, keep: retain(OLD, { except: { backedUpIn: 'backup' } }) },
    {},
    'retain may change',
  ],
])
  standing(`when ${name}`, { rules, sessions: [session], profiles: { backup: BACKUP } }, expected);

test.run();
