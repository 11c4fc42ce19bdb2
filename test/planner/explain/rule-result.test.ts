// What `explain` says of each rule and of the days to come.
import { test } from 'uvu';
import { nextChanges } from '../../../src/planner/explain/next-change.js';
import { explainRule } from '../../../src/planner/explain/rule-result.js';
import { decide } from '../../../src/planner/plan.js';
import { simulate } from '../../../src/planner/simulation.js';
import { judge } from '../../../src/rules/judge.js';
import { worldOf } from '../../../src/rules/world.js';
import { archive, BACKUP, copyTo, moveTo, OLD, old, prune, retain } from '../../support/planning/rules.js';
import { ago, DAY, idOf, NOW } from '../../support/planning/scene.js';
import { table, words } from '../../support/planning/table.js';

const selectorText = (conditions) =>
  conditions.map(({ key, wanted, answer, actual }) => `[${key}] ${wanted}: ${answer}, ${actual}`).join('; ');

/** Each rule on a scene's first session. */
const explained = table((input) => {
  const { removed, remaining } = simulate(input, {});
  const judgement = [...removed, ...remaining].find(({ session }) => session === input.inventory.sessions[0]);
  return input.policy.rules.flatMap((rule) => {
    const { name, action, selects, match, except, note } = explainRule(rule, judgement);
    return [
      words(`${name} (${action})`, selects ? 'selects' : 'passes', note !== null && `| ${note}`),
      ...match.filter(({ length }) => length > 0).map((it) => `+ ${selectorText(it)}`),
      ...except.map((it) => `- ${selectorText(it)}`),
    ];
  });
});

/** Only why each rule passes over it. */
const noted = table((input) => {
  const [judgement] = judge(worldOf(input));
  return input.policy.rules.map((rule) => `${rule.name}: ${explainRule(rule, judgement).note}`);
});

const newest = (match, more) => retain(match, { last: 1, per: 'all', ...more });
const budget = (match, more) => prune(match, { maxCount: 1, per: 'all', ...more });
const [YES, NO, UNKNOWN] = [{ id: 'a' }, { id: 'f' }, { branch: 'main' }];
const [first, second] = [{ branch: undefined }, { id: 'b', age: 2 }];

explained(
  'each condition has its answer and the value behind it',
  {
    rules: { move: moveTo('work', [NO, OLD], { except: { named: true } }), shelve: archive(UNKNOWN) },
    sessions: [first],
    profiles: { work: {} },
  },
  `move (move to work) selects
   + [id] id f: no, a
   + [olderThan] older than 30d: yes, 40d
   - [named] named: no, it has no name
   shelve (archive) passes
   + [branch] on the branch main: unknown, no branch recorded`,
);
explained(
  'an unreadable transcript has no facts, but still has an id',
  { rules: { r: prune({ ...YES, ...OLD }) }, sessions: [{ unreadable: 'EIO' }] },
  `r (prune) passes
   + [id] id a: yes, a; [olderThan] older than 30d: unknown, the transcript cannot be read`,
);
explained(
  'a backup that this run makes is told from one that is there',
  {
    rules: { copy: copyTo('work'), r: retain({ backedUpIn: 'work' }) },
    sessions: [{}, { profile: 'home' }],
    profiles: { work: {} },
  },
  `copy (copy to work) selects
   r (retain) selects
   + [backedUpIn] backed up in work: yes, whole in home and work once it is copied`,
);
noted(
  'a rank is told, and so is the lack of one',
  {
    rules: {
      few: budget(),
      many: budget(undefined, { maxCount: 2 }),
      newest: newest(),
      two: newest(undefined, { last: 2 }),
    },
    sessions: [first, second],
  },
  `few: past the newest 1 in all
   many: within the budget
   newest: not among the newest 1 in all
   two: among the newest 2 in all`,
);
noted(
  'nothing is added to conditions that say it all',
  {
    rules: {
      excepted: newest(YES, { except: [NO, YES] }),
      missed: newest(NO),
      unknown: budget(UNKNOWN),
      unsure: newest([NO, UNKNOWN]),
    },
    sessions: [first, { ...second, branch: 'main' }],
  },
  `excepted: null
   missed: null
   unknown: null
   unsure: not among the newest 1 in all`,
);
noted(
  'an unknown exception protects',
  { rules: { known: budget(YES, { except: NO }), unknown: prune(YES, { except: [NO, UNKNOWN] }) }, sessions: [first] },
  `known: within the budget
   unknown: an exception may apply, and an unknown protects`,
);
noted(
  'an empty session has no place',
  { rules: { r: newest() }, sessions: [{ turns: 0, replied: false }] },
  `r: an empty session takes no place among the newest`,
);
noted(
  'nor a headless one, unless the rule names its origin',
  {
    rules: { named: newest([NO, { origin: ['cli', 'headless'] }]), other: newest([YES, { origin: 'cli' }]) },
    sessions: [{ origin: 'headless' }, second],
  },
  `named: not among the newest 1 in all
   other: a scripted run takes no place among the newest`,
);
noted(
  'a backup is seen only by name',
  {
    rules: {
      blind: prune(YES),
      elsewhere: copyTo('work', YES),
      here: copyTo('backup', YES),
      named: budget([YES, { profile: 'backup' }]),
    },
    sessions: [{ profile: 'backup' }],
    profiles: { backup: BACKUP, work: {} },
  },
  `blind: backup is a backup, and only a rule that names that profile sees it
   elsewhere: backup is a backup, and only a rule that names that profile sees it
   here: it is there already
   named: within the budget`,
);
noted(
  'so is the archive',
  { rules: { old }, sessions: [{ standing: 'archived' }] },
  `old: it is archived, and only a removal with "archived: true" sees it`,
);
noted(
  'in the archive of a backup, the backup comes first',
  { rules: { old }, sessions: [{ standing: 'archived', profile: 'backup' }], profiles: { backup: BACKUP } },
  `old: backup is a backup, and only a rule that names that profile sees it`,
);

/** The next verdict of each session with the id `a`, by whole days from now. */
const next = table((input) => {
  const { policy, inventory } = input;
  const current = decide(policy, inventory, NOW).filter(({ session }) => session.id === idOf('a'));
  const turns = nextChanges(current, input);
  return [...turns].map(
    ([key, { time, decision }]) => `${key} ${decision.verdict} on day ${Math.floor((time - NOW) / DAY)}`,
  );
});

const young = { age: 10 };
const ALWAYS = prune({ named: false });

next(
  'the first turn counts',
  { rules: { later: retain({ olderThan: '50d' }), old }, sessions: [young, { id: 'b', age: 20 }] },
  `default/app/a prune on day 20`,
);
next('one that has passed does not', { rules: { old }, sessions: [{}] }, '');
next('a client will have quit', { rules: { old }, sessions: [{ running: true }] }, `default/app/a prune on day 0`);
next(
  'a file will have been idle',
  { rules: { old }, policy: { safety: { minIdle: '5d' } }, sessions: [{ mtime: 2 }] },
  `default/app/a prune on day 3`,
);
next(
  'the hold of a restore ends',
  { rules: { old }, sessions: [{ restoredAt: ago(4) }] },
  `default/app/a prune on day 10`,
);
next(
  'each copy has its own day',
  { rules: { old }, sessions: [young, { profile: 'work', age: 5 }, { profile: 'home' }] },
  `default/app/a prune on day 20
   work/app/a prune on day 25`,
);
next(
  'a rival in its project takes its place as it ages into the rule',
  {
    rules: { ALWAYS, newest: newest(OLD, { per: 'project' }) },
    sessions: [{}, { id: 'b', age: 25 }, { id: 'c', age: 28, project: '/other' }],
  },
  `default/app/a prune on day 5`,
);
next(
  'so does one in any project, when one rule counts across them',
  {
    rules: { all: budget(OLD), each: budget(NO, { per: 'project' }) },
    sessions: [{}, { id: 'b', age: 25, project: '/other' }],
  },
  `default/app/a prune on day 5`,
);
next(
  'a rival arrives when another rule copies it',
  {
    rules: { copy: copyTo('work', { id: 'b', ...OLD }), few: budget([NO, { profile: 'work' }]), other: budget(NO) },
    sessions: [{ profile: 'work' }, { id: 'b', age: 25 }],
  },
  `work/app/a prune on day 5`,
);
next(
  'which also counts among the newest of a profile',
  {
    rules: { copy: copyTo('work', { id: 'b', ...OLD }), newest: newest(undefined, { per: 'profile' }) },
    sessions: [{ profile: 'work' }, { id: 'b', age: 25 }],
  },
  `work/app/a keep on day 5`,
);
next(
  'and among those that are backed up',
  {
    rules: { copy: copyTo('work', OLD), newest: newest({ backedUpIn: 'work' }) },
    sessions: [{}, { id: 'b', age: 25 }],
    profiles: { work: {} },
  },
  `default/app/a keep on day 5`,
);

test.run();
