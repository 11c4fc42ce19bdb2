// When a verdict can be told from one project's sessions alone.
import { test } from 'uvu';
import { decideSome, standsAmongAll } from '../../src/planner/partial-verdicts.js';
import { decide } from '../../src/planner/plan.js';
import { BACKUP, copyTo, OLD, old, prune, retain } from '../support/planning/rules.js';
import { NOW } from '../support/planning/scene.js';
import { table } from '../support/planning/table.js';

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

/** The verdicts of the first `wanted` sessions, and the ids of all that had to be judged for them. */
const judged = table(({ policy, inventory }, { wanted = 1 }) => {
  const seen = new Set();
  const sessions = inventory.sessions.map((session) =>
    Object.defineProperty(session, 'running', { get: () => !seen.add(session.id) }),
  );
  const decisions = decideSome(new Set(sessions.slice(0, wanted).map(({ key }) => key)), policy, inventory, NOW);
  return decisions.map(({ verdict }) => `${verdict} among ${[...seen].sort().join(' ')}`);
});

const elsewhere = { id: 'b', project: '/other', age: 2 };
const apart = { sessions: [{}, elsewhere] };
const limited = (limits, per = 'all') => prune(undefined, { ...limits, per });

judged(
  'its own project is enough',
  { sessions: [{}, elsewhere, { id: 'c', age: 2 }], rules: { r: budget('project') } },
  `prune among a c`,
);
judged(
  'with that of another copy of it',
  { sessions: [{}, elsewhere, { profile: 'work', project: '/other' }], rules: { old } },
  `prune among a b`,
);
judged(
  'a budget for all needs all',
  { ...apart, rules: { ...ranking, roomy: limited({ maxCount: 9 }) } },
  `prune among a b`,
);
judged('so do the newest of all', { ...apart, rules: { r: newest('all') } }, `keep among a b`);
judged('unless the verdict stands anyway', { ...apart, rules: { ...ranking, keep } }, `retain among a`);
judged(
  'which each must',
  { sessions: [{}, { id: 'c', age: 5 }, elsewhere], rules: { ...ranking, keep }, wanted: 2 },
  `retain among a b c
   prune among a b c`,
);
judged(
  'or no budget can be reached',
  {
    ...apart,
    rules: { count: limited({ maxCount: 2 }), size: limited({ maxSize: '4B' }), other: retain({ named: true }) },
  },
  `keep among a`,
);
judged('a size is reached like a count', { ...apart, rules: { r: limited({ maxSize: '3B' }) } }, `prune among a b`);

const copying = (rule) => ({ ...apart, profiles: { work: {} }, rules: { copy: copyTo('work'), rule } });
judged('copies may count against a budget for all', copying(limited({ maxCount: 3 })), `keep among a b`);
judged('and against its size', copying(limited({ maxSize: '7B' })), `keep among a b`);
judged('but not against that of their own profile', copying(limited({ maxCount: 2 }, 'profile')), `keep among a`);

test.run();
