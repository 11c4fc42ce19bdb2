// A year of disk use. A session has 100 bytes, so that the sums can be checked by eye.
import { test } from 'uvu';
import { bundle } from '../../src/planner/forecast/bundles.js';
import { project } from '../../src/planner/forecast/disk-use.js';
import { Pace } from '../../src/planner/forecast/growth.js';
import { plan } from '../../src/planner/plan.js';
import { archive, BACKUP, copyTo, moveTo, old, prune, retain, sweep } from '../support/planning/rules.js';
import { ago, DAY, NOW } from '../support/planning/scene.js';
import { table, words } from '../support/planning/table.js';

const text = 'x'.repeat(100);
const aged = (ages, more) => ages.map((age, at) => ({ id: at + 1, age, text, ...more }));
const cleanup = (days, more) => ({ cleanup: { days, ...more } });

/** Sessions and bytes, today and after 1, 2 and 12 months. 5 bytes are out of any rule's reach. */
const year = table((input, { file = '/policies.yaml' }) => {
  const { policy, inventory } = input;
  const today = plan(policy, inventory, NOW);
  const measured = { bytes: 1, restBytes: 5 };
  const { withPolicy, builtinAlone, periods } = project(
    { ...input, policy: { ...policy, file: file ?? undefined } },
    today,
    measured,
  );
  const line = (usages) => [0, 1, 2, -1].map((at) => `${usages.at(at).sessions}/${usages.at(at).bytes}`).join(' ');
  return [
    `policy ${withPolicy && line(withPolicy)}`,
    `alone ${line(builtinAlone)} | ${periods.map(({ profile, days }) => `${profile} ${days}`).join(', ')}`,
  ];
});

/** A session every ten days. */
const steady = aged([3, 13, 23, 33, 43]);
const thirty = { default: cleanup(30) };
const after = (days, more) => prune({ olderThan: `${days}d` }, more);

year(
  'without a policy there is only the built-in cleanup',
  { sessions: steady, profiles: thirty, file: null },
  `policy null
   alone 5/1 3/305 3/305 3/305 | default 30`,
);
year(
  'it goes on where no rule has cause to stop it',
  { sessions: steady, profiles: thirty },
  `policy 5/1 3/305 3/305 3/305
   alone 5/1 3/305 3/305 3/305 | default 30`,
);
year(
  'a retain rule keeps all',
  { sessions: steady, profiles: thirty, rules: { r: retain() } },
  `policy 5/1 8/805 11/1105 41/4105
   alone 5/1 3/305 3/305 3/305 | default 30`,
);
year(
  'even where that cleanup is left alone',
  { sessions: steady, profiles: thirty, rules: { r: retain() }, policy: { builtinCleanup: 'leave' } },
  `policy 5/1 8/805 11/1105 41/4105
   alone 5/1 3/305 3/305 3/305 | default 30`,
);
year(
  'on another disk its safety copies take room',
  { sessions: aged([40, 50]), profiles: { default: { device: 2 } }, rules: { r: retain({ id: '00000001' }) } },
  `policy 2/1 2/305 2/305 2/305
   alone 2/1 2/205 2/205 2/205 | default null`,
);
year(
  'but only beside an original',
  {
    sessions: aged([40], { standing: 'archived' }),
    profiles: { default: { device: 2, ...cleanup(30) } },
    rules: { r: retain() },
  },
  `policy 1/1 1/109 1/109 1/109
   alone 1/1 0/5 0/5 0/5 | default 30`,
);
year(
  'a prune for good keeps its period',
  { sessions: steady, rules: { r: after(90, { permanent: true }) } },
  `policy 5/1 8/805 9/905 9/905
   alone 5/1 8/805 11/1105 41/4105 | default null`,
);
year(
  'otherwise the trash holds two weeks more',
  { sessions: steady, rules: { r: after(90) } },
  `policy 5/1 8/805 9/997 9/1005
   alone 5/1 8/805 11/1105 41/4105 | default null`,
);
year(
  'an archive frees nothing, and outlasts the cleanup',
  { sessions: aged([40]), profiles: thirty, rules: { r: archive() } },
  `policy 1/1 1/105 1/105 1/105
   alone 1/1 0/5 0/5 0/5 | default 30`,
);
year(
  'one rule that asks for it is enough to skip the trash',
  {
    sessions: aged([40]),
    rules: { a: after(60), b: prune({ id: '0', olderThan: '50d' }, { permanent: true }) },
    policy: { safety: { trashFor: '2y' } },
  },
  `policy 1/1 0/5 0/5 0/5
   alone 1/1 1/105 1/105 1/105 | default null`,
);

const longTrash = { safety: { trashFor: '25d' } };
year(
  'what is due today has left the trash before what falls due later',
  { sessions: aged([95, 85]), rules: { r: after(90) }, policy: longTrash },
  `policy 2/1 0/87 0/5 0/5
   alone 2/1 2/205 2/205 2/205 | default null`,
);
year(
  'a move trashes its source likewise',
  {
    sessions: aged([95, 85]),
    rules: { r: moveTo('backup', { olderThan: '90d' }) },
    profiles: { backup: BACKUP },
    policy: longTrash,
  },
  `policy 2/1 2/287 2/205 2/205
   alone 2/1 2/205 2/205 2/205 | default null, backup null`,
);
year(
  'a copy doubles what is to come',
  { sessions: steady, rules: { r: copyTo('backup') }, profiles: { backup: BACKUP } },
  `policy 5/1 16/1605 22/2205 82/8205
   alone 5/1 8/805 11/1105 41/4105 | default null, backup null`,
);
year(
  'what is in the trash leaves in its time',
  {
    trash: [
      { id: 'a', age: 1 },
      { id: 'b', age: 20 },
    ],
    policy: { safety: { trashFor: '40d' } },
  },
  `policy 0/1 0/12 0/5 0/5
   alone 0/1 0/5 0/5 0/5 | default null`,
);

const leftovers = [
  { path: '/default/tasks/<a>', text },
  { path: '/default/debug/new', age: 30, text: 'x'.repeat(10) },
  { path: '/default/projects/app/<b>.jsonl.bak', text: 'x'.repeat(1000) },
];
const safety = { trashFor: '40d' };
year(
  'the cleanup takes the leftovers that are due today, but no .bak',
  { leftovers, profiles: thirty },
  `policy 0/1 0/1015 0/1015 0/1015
   alone 0/1 0/1015 0/1015 0/1015 | default 30`,
);
year(
  'a sweep takes them by way of the trash',
  { leftovers, rules: { r: sweep('traces') }, policy: { safety } },
  `policy 0/1 0/1115 0/1015 0/1015
   alone 0/1 0/1115 0/1115 0/1115 | default null`,
);
year(
  'or for good',
  { leftovers, rules: { r: sweep('traces', { permanent: true }) }, policy: { safety } },
  `policy 0/1 0/1015 0/1015 0/1015
   alone 0/1 0/1115 0/1115 0/1115 | default null`,
);
year(
  "a pruned session's bytes are no sweep's",
  { sessions: aged([40]), rules: { old }, policy: { safety } },
  `policy 1/1 0/105 0/5 0/5
   alone 1/1 1/105 1/105 1/105 | default null`,
);
year(
  'a takeover sweeps leftovers in place of the cleanup',
  { leftovers: leftovers.slice(0, 1), profiles: thirty, rules: { r: retain() } },
  `policy 0/1 0/5 0/5 0/5
   alone 0/1 0/5 0/5 0/5 | default 30`,
);
year(
  'alone, each store has its shortest period from before any takeover',
  {
    sessions: aged([70]),
    profiles: {
      default: cleanup(36500, { formerDays: 90 }),
      twin: { primary: 'default', ...cleanup(120, { formerDays: 10 }) },
      third: { primary: 'default', ...cleanup(undefined) },
      unmade: { exists: false },
      work: cleanup(undefined),
    },
  },
  `policy 1/1 1/105 0/5 0/5
   alone 1/1 0/5 0/5 0/5 | default 90, work null`,
);
year(
  'a session to come has the secrets of its model',
  {
    sessions: [{ age: 3, text }],
    secrets: { a: ['token'] },
    rules: { r: prune({ containsSecret: true }, { permanent: true }) },
  },
  `policy 1/1 0/5 0/5 0/5
   alone 1/1 5/505 10/1005 53/5305 | default null`,
);
year(
  'and its folder goes missing as long after it',
  {
    sessions: [{ age: 3, text, directory: 'deleted', missingSince: ago(1) }],
    rules: { r: prune({ missingFor: '20d' }, { permanent: true }) },
  },
  `policy 1/1 3/305 4/405 3/305
   alone 1/1 5/505 10/1005 53/5305 | default null`,
);
year(
  'but nothing that held its model back',
  {
    sessions: [{ age: 3, text, running: true, behindLink: true, restoredAt: NOW + 400 * DAY, standing: 'vanished' }],
    rules: { r: after(20, { permanent: true }) },
  },
  `policy 1/1 4/405 4/405 4/405
   alone 1/1 4/405 9/905 52/5205 | default null`,
);
year(
  'nor the purge of its model',
  { sessions: [{ age: 3, text, purged: true, standing: 'vanished' }] },
  `policy 1/1 4/405 9/905 52/5205
   alone 1/1 4/405 9/905 52/5205 | default null`,
);

const growth = table((input) => {
  const { days, sessions, bytes, bundled } = new Pace(input.inventory, NOW).growth;
  return [words(`${sessions} sessions and ${bytes} bytes in ${days} days`, bundled && 'in bundles')];
});

growth(
  'growth is that of the last 30 days',
  { sessions: aged([-1, 0, 29, 30, 100]) },
  `2 sessions and 200 bytes in 30 days`,
);
growth('or of as many as there were', { sessions: aged([1, 12.5]) }, `2 sessions and 200 bytes in 13 days`);
growth('but of a week at least', { sessions: aged([1]) }, `1 sessions and 100 bytes in 7 days`);
growth(
  'days that a cleanup has emptied do not count, where there are sessions',
  {
    sessions: [...steady, { profile: 'home', age: 99 }],
    profiles: { default: cleanup(20), home: cleanup(undefined), work: cleanup(10) },
  },
  `2 sessions and 200 bytes in 20 days`,
);
growth(
  'the rules play no part in it',
  {
    sessions: steady,
    rules: {
      a: prune([{ olderThan: '15d', named: true }, { olderThan: '2d', origin: 'headless' }, { orphaned: true }]),
      b: archive({ olderThan: '9d' }),
    },
  },
  `3 sessions and 300 bytes in 30 days`,
);
growth(
  'copies, backups and what cannot be seen are no growth',
  {
    sessions: [
      {},
      { profile: 'work' },
      { id: 'b', profile: 'backup' },
      { id: 'c', unreadable: 'EIO' },
      { id: 'd', standing: 'waiting' },
    ].map((it) => ({ ...it, age: 1, text })),
    profiles: { backup: BACKUP },
  },
  `1 sessions and 100 bytes in 7 days`,
);

/** The months that get a value, and the sessions of the built-in cleanup's last one. */
const calendar = table((input) => {
  const nothing = { actions: [], blocked: [], cleanup: [], decisions: [] };
  const { times, builtinAlone, growth } = project({ ...input, policy: { ...input.policy, file: undefined } }, nothing, {
    bytes: 0,
    restBytes: 0,
  });
  const { sessions, bytes } = builtinAlone.at(-1);
  return [
    times.map((time) => Math.round(((time - NOW) / DAY / 365) * 12)).join(' '),
    words(`${sessions}/${bytes}`, growth.bundled && 'in bundles'),
  ];
});
const weekly = (length) => ({ sessions: aged(Array(length).fill(3)) });

calendar(
  'a small store has a value for each month',
  weekly(94),
  `0 1 2 3 4 5 6 7 8 9 10 11 12
   4982/498200 in bundles`,
);
calendar(
  'a larger one has fewer',
  weekly(95),
  `0 1 3 6 9 12
   5035/503500 in bundles`,
);
calendar(
  'a flood has the fewest, and still adds up',
  weekly(400),
  `0 1 6 12
   21200/2120000 in bundles`,
);

const bundles = table(({ inventory }, { most }) =>
  bundle(inventory.sessions, most).map((like) => like.map(({ id }) => id).join(' ')),
);
const crowd = aged([6, 5, 4, 3, 2, 1]);
const apart = (length, name) => Array.from({ length }, (_, at) => ({ id: `${name}${at + 1}`, project: `/${name}` }));

bundles(
  'few enough sessions stay apart',
  { sessions: crowd.slice(0, 2), most: 2 },
  `2
   1`,
);
bundles(
  'the most crowded kind is bundled first, by time',
  { sessions: [...crowd, { named: true }, { id: 'b', named: true }], most: 5 },
  `6 5
   4 3
   2 1
   a
   b`,
);
bundles(
  'small projects count as one, and kinds never mix',
  {
    sessions: [...apart(4, 'a'), ...apart(3, 'b'), ...apart(1, 'c'), { id: 'd', project: '/d', origin: 'headless' }],
    most: 1,
  },
  `a1 a2 a3 a4
   b1 b2 b3 c1
   d`,
);

test.run();
