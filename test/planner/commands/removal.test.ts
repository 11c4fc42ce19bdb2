// `sessionctl clear` and `sessionctl prune`
import { test } from 'uvu';
import { chooseToPrune } from '../../../src/planner/commands/prune.js';
import { planRemovals } from '../../../src/planner/commands/removal.js';
import { BACKUP, old, retain } from '../../support/planning/rules.js';
import { DAY } from '../../support/planning/scene.js';
import { table, workLines } from '../../support/planning/table.js';

/** Removes the sessions that are `chosen`. */
const removal = table((input, scene) => {
  const { picked = false, permanent = false, ignorePolicy = false, sweep } = scene;
  const choices = input.inventory.sessions.flatMap((session) => (session.chosen ? { session, reason: 'chosen' } : []));
  const work = planRemovals({ choices, picked, permanent, ignorePolicy, sweep }, input);
  return [
    ...work.spared.map(({ session, cause, reason }) => `${session.id} stays (${cause}) | ${reason}`),
    ...workLines(work, input, scene),
  ];
});

const choice = table((input, { days, orphaned = false, profile, origin }) =>
  chooseToPrune({ olderThan: days && days * DAY, orphaned, profile, origin }, input).map(
    ({ session, why, reason }) => `${session.profile}/${session.id} ${why.join(' ')} | ${reason}`,
  ),
);

const chosen = (session) => ({ chosen: true, ...session });
const TRACES = { name: null, what: ['traces'], olderThan: DAY, permanent: false };
const rules = { first: retain({ named: true }), old, second: retain({ named: true }) };
const inUse = [chosen({ age: 0 }), chosen({ id: 'b', running: true })];

removal(
  'only what is chosen goes, and to the trash, beside its earlier copies there',
  { sessions: [chosen(), { id: 'b' }], trash: [{ id: 'a' }], leftovers: ['/default/tasks/<c>'] },
  `prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);
removal(
  'a session in use stays',
  { sessions: inUse },
  `a stays (active) | a file of it changed within 1h
   b stays (running) | a running client has it open`,
);
removal(
  'one that a person picked stays only for a running client',
  { sessions: inUse, picked: true },
  `b stays (running) | a running client has it open
   prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);
removal(
  'a retain rule protects, and no other',
  { rules, sessions: [chosen({ named: true }), chosen({ id: 'b' })] },
  `a stays (retained) | the rule "first" retains it
   prune b in default | 2 trashed | chosen
   - trash /default/app/b.jsonl ✓
   ? idle b; facts /default/app/b.jsonl`,
);
removal(
  'unless the policy is ignored',
  { rules, sessions: [chosen({ named: true })], ignorePolicy: true },
  `prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);
removal(
  'a backup that is chosen too lifts no retain rule',
  {
    rules: { only: retain({ profile: 'default' }, { except: { backedUpIn: 'work' } }) },
    sessions: [chosen(), chosen({ profile: 'work' })],
  },
  `a stays (retained) | the rule "only" retains it
   prune a in work | 2 trashed | chosen
   - trash /work/app/a.jsonl ✓
   ? idle a; facts /work/app/a.jsonl`,
);
removal(
  'the newest are found in any order',
  { rules: { newest: retain(undefined, { last: 1, per: 'all' }) }, sessions: [chosen(), chosen({ id: 'b', age: 5 })] },
  `b stays (retained) | the rule "newest" retains it
   prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);
removal(
  'an unreadable session is retained whatever its rank, and takes no place',
  {
    rules: { newest: retain(undefined, { last: 1, per: 'all' }) },
    sessions: [
      chosen({ age: 2, unreadable: 'EIO' }),
      chosen({ id: 'b', age: 5 }),
      chosen({ id: 'c', unreadable: 'EIO', turns: 0, replied: false }),
    ],
    picked: true,
  },
  `a stays (retained) | the rule "newest" retains it
   b stays (retained) | the rule "newest" retains it
   c stays (retained) | the rule "newest" retains it`,
);
removal(
  'a fork that is spared keeps what it points to',
  {
    sessions: [
      chosen({ files: { 'SIDE/tool-results/r': 'r' } }),
      chosen({ id: 'b', running: true, borrows: ['<a>/tool-results/r'] }),
    ],
  },
  `b stays (running) | a running client has it open
   prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/app/a /default/app/a/tool-results
   ! borrowed default a | aaaaaaaa leaves 1 tool result behind, since a fork of it points there.`,
);
removal(
  'what two copies share goes with the last, and only after the first',
  { sessions: [chosen(), chosen({ profile: 'work' })], leftovers: ['/work/tasks/<a>'] },
  `prune a in default | 2 trashed | chosen
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   prune a in work after #1 | 3 trashed | chosen
   - trash /work/app/a.jsonl ✓
   - trash /work/tasks/a ✓
   ? idle a; facts /work/app/a.jsonl`,
);
removal(
  'a sweep takes only the traces that are left',
  {
    sessions: [chosen(), { id: 'b' }],
    leftovers: ['a', 'b', 'c'].map((id) => `/default/tasks/<${id}>`),
    sweep: TRACES,
  },
  `prune a in default | 3 trashed | chosen
   - trash /default/app/a.jsonl ✓
   - trash /default/tasks/a ✓
   ? idle a; facts /default/app/a.jsonl
   sweep in default tasks | 1 trashed | left by sessions that are gone, unchanged for 1d
   - trash /default/tasks/c ✓
   ? sessionless c; idle c`,
);
removal(
  'and none while a store is away',
  { leftovers: ['/default/tasks/<c>'], vault: { online: false }, sweep: TRACES },
  `! unswept | A profile or the archive is offline or unreadable and may hide sessions, so nothing counts as a leftover.`,
);
removal('which is no matter without a sweep', { vault: { online: false } }, '');

removal(
  'for good, its own trash entries and leftovers go too',
  {
    sessions: [chosen(), { id: 'b' }],
    trash: [{ id: 'a' }, { id: 'b' }, {}],
    leftovers: ['/default/tasks/<a>', '/default/tasks/<c>', '/default/debug/log'],
    permanent: true,
  },
  `prune a in default | 10 freed | chosen
   - erase /default/app/a.jsonl ✓
   - erase /default/tasks/a ✓
   - erase /trash/run/a
   ? idle a; facts /default/app/a.jsonl
   vacate /trash/run
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal(
  'and every place is named where something of it may remain',
  {
    sessions: [chosen(), chosen({ id: 'b', profile: 'other' }), { profile: 'work' }],
    profiles: { usb: { availability: 'offline', primary: 'default' } },
    vault: { online: false },
    leftovers: ['/work/tasks/<a>'],
    permanent: true,
    show: [],
  },
  `! remains | A copy of aaaaaaaa remains in the profile work.
   ! remains | While a copy remains, so do its lines in history.jsonl, its pastes and its temp folder.
   ! remains | A leftover remains: /work/tasks/a
   ! remains | The profile usb is offline, and may hold a copy.
   ! remains | The archive is offline, and may hold a copy.
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal(
  'a session that is spared keeps its trash entries',
  { sessions: [chosen({ running: true })], trash: [{ id: 'a' }], permanent: true },
  `a stays (running) | a running client has it open`,
);
const trashedCopy = (text, more) => ({
  sessions: [chosen()],
  trash: [{ id: 'a', paths: ['/work/projects/app/<a>.jsonl'] }],
  files: { '/trash/run/a/0': text },
  permanent: true,
  show: ['prune'],
  ...more,
});
removal(
  'so does a trashed copy with other work',
  trashedCopy('ax'),
  `prune a in default | 2 freed | chosen
   - erase /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   ! remains default a | A copy of aaaaaaaa from default has other work, and remains in the trash, with its typed prompts. "sessionctl clear a --permanent" deletes it.
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal(
  'unless a person picked the session',
  trashedCopy('ax', { picked: true }),
  `prune a in default | 9 freed | chosen
   - erase /default/app/a.jsonl ✓
   - erase /trash/run/a
   ? idle a; facts /default/app/a.jsonl
   vacate /trash/run
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal(
  'or one of the copies that go holds it',
  trashedCopy('ax', { sessions: [chosen(), chosen({ profile: 'work', text: 'axy' })] }),
  `prune a in default | 2 freed | chosen
   - erase /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   prune a in work after #1 | 10 freed | chosen
   - erase /work/app/a.jsonl ✓
   - erase /trash/run/a
   ? idle a; facts /work/app/a.jsonl
   vacate /trash/run
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal(
  "another session's is no matter",
  trashedCopy('ax', { sessions: [chosen({ id: 'b' })] }),
  `prune b in default | 2 freed | chosen
   - erase /default/app/b.jsonl ✓
   ? idle b; facts /default/app/b.jsonl
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);
removal('nor is any when the trash stays as it is', trashedCopy('ax', { permanent: false, show: [] }), '');

const sessions = [
  { id: 'a', age: 5 },
  { id: 'b', age: 5, directory: 'deleted' },
  { id: 'c', age: 50, directory: 'deleted' },
  { id: 'd', age: 40, origin: 'headless' },
  { id: 'e', origin: 'desktop' },
  { id: 'f', profile: 'backup' },
  { id: 'f2', standing: 'archived' },
];
const store = { sessions, profiles: { backup: BACKUP } };

choice('nothing is chosen without a reason', store, '');
choice(
  'age chooses no desktop session, no backup and nothing in the archive',
  { ...store, days: 30 },
  `default/c old | older than 30d (50d)
   default/d old | older than 30d (40d)`,
);
choice(
  'orphans are chosen at any age',
  { ...store, orphaned: true },
  `default/c orphaned | orphaned
   default/b orphaned | orphaned`,
);
choice(
  'either reason is enough, and the oldest comes first',
  { ...store, days: 30, orphaned: true },
  `default/c old orphaned | older than 30d (50d); orphaned
   default/d old | older than 30d (40d)
   default/b orphaned | orphaned`,
);
choice(
  'a backup is seen when it is named',
  { ...store, days: 30, orphaned: true, profile: 'backup' },
  `backup/f old | in the profile backup, older than 30d (40d)`,
);
choice(
  'so is the desktop app',
  { ...store, days: 30, orphaned: true, origin: ['desktop'] },
  `default/e old | older than 30d (40d), origin desktop`,
);

test.run();
