// Which prunes the default limit counts: "The prune limit" in docs/policy.md.
import { test } from 'uvu';
import { baselineAfter } from '../../src/planner/prune-limit-baseline.js';
import { leftoverTable } from '../support/planning/deleting.js';
import { archive, BACKUP, copyTo, OLD, old, prune, retain } from '../support/planning/rules.js';
import { ago, idOf, NOW } from '../support/planning/scene.js';
import { planFor, words } from '../support/planning/table.js';

const limit = leftoverTable((input, scene) => {
  const { overLimit, actions } = planFor(input, scene);
  return [
    ...overLimit.map(({ prunes, sessions, doubt }) =>
      words(`stops ${prunes} of ${sessions}`, doubt && `for the ${doubt}`),
    ),
    `prunes ${actions.filter(({ type }) => type === 'prune').length}`,
  ];
});

const ids = Array.from({ length: 12 }, (_, at) => at + 1);
const twelve = (facts) => ids.map((id) => ({ id, ...facts }));
const baselineOf = ({ age = 20, kept = { default: ids }, ...rest } = {}) => ({
  time: ago(age),
  kept: new Map(Object.entries(kept).map(([profile, some]) => [profile, new Set(some.map(idOf))])),
  ...rest,
});
const after = (run) => ({ baseline: () => baselineOf(run) });
/** The last run kept twelve sessions, which have all grown old since. */
const holiday = { rules: { old }, sessions: twelve(), inventory: after() };
const stopped = (doubt = '') => `stops 12 of 12 ${doubt}\nprunes 0`;
const missing = { directory: 'deleted', missingSince: ago(10) };

limit('sessions that merely aged into a rule are not counted', holiday, 'prunes 12');
limit(
  'nor those that were used since the last run',
  { ...holiday, inventory: after({ age: 50, kept: {} }) },
  'prunes 12',
);
limit('everything counts on the first run', { ...holiday, inventory: { baseline: () => undefined } }, stopped());
limit(
  'old sessions that have newly turned up count',
  { ...holiday, inventory: after({ kept: { default: [1, 2], work: ids } }) },
  'stops 10 of 12\nprunes 0',
);
limit(
  'a limit that the policy states counts every prune',
  { ...holiday, policy: { safety: { maxPrune: '50%' } } },
  stopped(),
);
limit("so does a rule's own", { ...holiday, rules: { old: prune(OLD, { maxPrune: '50%' }) } }, stopped());
limit(
  'what follows `claude purge` has aged into no rule',
  { ...holiday, rules: {}, sessions: twelve({ standing: 'vanished', purged: true }) },
  stopped(),
);

for (const [how, rules] of Object.entries({
  'matches a prune rule': { orphans: prune({ orphaned: true }) },
  'has been missing for long enough': { orphans: prune({ missingFor: '7d' }) },
  'lifts a retain rule': { old, living: retain({ orphaned: false }) },
  'lifts an archive rule': { old, living: archive({ orphaned: false }) },
}))
  limit(
    `sessions count if they go only since their missing folder ${how}`,
    { ...holiday, rules, sessions: twelve(missing) },
    stopped(),
  );
limit('they do not if they would go anyway', { ...holiday, sessions: twelve(missing) }, 'prunes 12');

limit(
  'everything counts after the clock has leapt',
  { ...holiday, clockJumpedAt: ago(1), inventory: after({ age: 0.5 }) },
  stopped('for the clock'),
);
limit(
  'and still does when the trash time has passed',
  { ...holiday, clockJumpedAt: ago(15) },
  stopped('for the clock'),
);
limit('until a run has been completed since', { ...holiday, clockJumpedAt: ago(20) }, 'prunes 12');
limit(
  'an old leap is not blamed for a first run',
  { ...holiday, clockJumpedAt: ago(20), inventory: { baseline: () => undefined } },
  stopped(),
);
limit(
  'everything counts while the layout is unknown',
  { ...holiday, inventory: after({ isLayoutInDoubt: true }) },
  stopped('for the layout'),
);

const remembered = leftoverTable((input, scene) => {
  const { time, kept } = baselineAfter(planFor(input, scene), scene.earlier && baselineOf(scene.earlier), input);
  return [`${NOW - time} ms ago`, ...[...kept].map(([profile, some]) => words(`${profile}:`, ...some))];
});
const justCopiedIn = { mtime: 0 };

remembered(
  'a run remembers what it keeps, also in the profiles that it copies to',
  {
    rules: { old, backup: copyTo('usb', { id: 'bbbb' }) },
    profiles: { usb: BACKUP },
    sessions: [{}, { id: 'b', age: 5 }, { id: 'c', age: 5 }],
  },
  `0 ms ago
   default: b c
   usb: b`,
);
remembered(
  'a hold only puts a surprise off',
  {
    rules: { old, shelf: archive({ named: true }), kept: retain({ id: 'dddd' }) },
    sessions: [
      { ...justCopiedIn, named: true },
      { id: 'b', ...justCopiedIn },
      { id: 'c', age: 0, named: true },
      { id: 'd' },
    ],
    earlier: { age: 0, kept: { default: ['b'] } },
  },
  `0 ms ago
   default: b c d`,
);
remembered(
  'what it knew of a profile lasts only while that is offline',
  { profiles: { usb: { availability: 'offline' } }, earlier: { kept: { default: ['a'], usb: ['b'] } } },
  `0 ms ago
   default:
   usb: b`,
);
remembered(
  'a first run knows nothing of an offline profile',
  { profiles: { usb: { availability: 'offline' } } },
  `0 ms ago
   default:
   usb:`,
);

test.run();
