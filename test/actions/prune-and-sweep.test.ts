// What a prune takes, the safety limit, sweeps and the trash.
import { test } from 'uvu';
import { FOLDER, LOCKED } from '../support/planning/disk.js';
import { archive, BACKUP, copyTo, moveTo, OLD, old, prune, retain, sweep } from '../support/planning/rules.js';
import { ago, DAY } from '../support/planning/scene.js';
import { headLines, outcome, planFor, steps, table } from '../support/planning/table.js';

const files = { 'SIDE/tool-results/r': 'r', 'file-history/ID/v1': 'v' };
const history = { 'file-history/ID/v1': 'v' };
const forGood = prune(OLD, { permanent: true });
const offline = { availability: 'offline' };

steps(
  'a prune takes all that the session owns, its safety copy, and its leftovers everywhere',
  {
    rules: { old },
    sessions: [{ files, safe: {} }],
    profiles: { work: {} },
    leftovers: ['/work/tasks/<a>/1', '/work/tasks/<b>/1', { path: '/work/session-env/<a>/x', text: LOCKED }],
  },
  `prune a in default by old | 5 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /default/app/a ✓
   - trash /default/file-history/a ✓
   - trash /vault/default/app/a.jsonl ✓
   - trash /work/tasks/a ✓
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'a vanished session goes with its stub',
  { rules: { old }, sessions: [{ standing: 'vanished', stub: 'x' }] },
  `prune a in default by old | 3 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl ✓
   ? idle a; facts /vault/default/app/a.jsonl`,
);

steps(
  'without a digest of the facts, only the stamps guard',
  { rules: { old }, sessions: [{ folder: 'undigested' }] },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/undigested/a.jsonl ✓
   ? idle a`,
);

steps(
  'leftovers stay while any copy does',
  {
    rules: { old },
    sessions: [{}, { profile: 'work', age: 5 }],
    leftovers: ['/work/tasks/<a>/1'],
  },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'leftovers stay while a profile is out of sight',
  {
    rules: { old },
    profiles: { work: { blindSpots: ['/work/projects/x'] } },
    sessions: [{}],
    leftovers: ['/work/tasks/<a>/1'],
  },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   ! unswept work | /work/x cannot be read and may hide sessions, so no leftover is pruned.`,
);

steps(
  'leftovers go with the last copy, and only if the others went',
  {
    rules: { old },
    profiles: { third: {} },
    sessions: [{}, { profile: 'work' }, { id: 'b' }, { id: 'b', profile: 'work' }],
    leftovers: ['/third/tasks/<a>/1'],
  },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   prune a in work by old after #1 | 3 trashed | older than 30d (40d)
   - trash /work/app/a.jsonl ✓
   - trash /third/tasks/a ✓
   ? idle a; facts /work/app/a.jsonl
   prune b in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/b.jsonl ✓
   ? idle b; facts /default/app/b.jsonl
   prune b in work by old | 2 trashed | older than 30d (40d)
   - trash /work/app/b.jsonl ✓
   ? idle b; facts /work/app/b.jsonl`,
);

steps(
  'what two transcripts of one id share goes with the second',
  {
    rules: { old },
    sessions: [{ files: history }, { files: history, folder: 'moved' }, { profile: 'work', age: 35 }],
  },
  `prune a in work by old | 2 trashed | older than 30d (35d)
   - trash /work/app/a.jsonl ✓
   ? idle a; facts /work/app/a.jsonl
   prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   prune a in default by old after #2 | 3 trashed | older than 30d (40d)
   - trash /default/moved/a.jsonl ✓
   - trash /default/file-history/a ✓
   ? idle a; facts /default/moved/a.jsonl`,
);

steps(
  'what a surviving transcript of the same id shares stays',
  {
    rules: { old },
    sessions: [
      { files: history, safe: true },
      { files: history, safe: true, folder: 'moved', running: true },
      { profile: 'work', age: 5 },
    ],
  },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'a job folder stays while another id starts with its name',
  {
    rules: { old },
    sessions: [
      { files: { 'jobs/aaaaaaaa/state': 'j', 'notes/ID.aaaaaaaa': 'n' } },
      { id: 'a2', profile: 'work', age: 5 },
      { id: 'b', files: { 'jobs/bbbbbbbb/state': 'j' } },
    ],
    leftovers: ['/work/tasks/<a>/1'],
  },
  `prune a in default by old | 4 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /default/notes/a.aaaaaaaa ✓
   - trash /work/tasks/a ✓
   ? idle a; facts /default/app/a.jsonl
   prune b in default by old | 3 trashed | older than 30d (40d)
   - trash /default/app/b.jsonl ✓
   - trash /default/jobs/bbbbbbbb ✓
   ? idle b; facts /default/app/b.jsonl`,
);

steps(
  'the tool results that a surviving fork points to stay',
  {
    rules: { old },
    sessions: [
      { files: { 'SIDE/tool-results/lent': 'r', 'SIDE/tool-results/own': 'r' }, safe: true },
      { id: 'b', age: 5, borrows: ['<a>/tool-results/lent'] },
    ],
  },
  `prune a in default by old | 3 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /default/app/a/tool-results/own ✓
   - trash /vault/default/app/a.jsonl ✓
   - trash /vault/default/app/a ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/app/a /default/app/a/tool-results
   ! borrowed default a | aaaaaaaa leaves 1 tool result behind, since a fork of it points there.`,
);

steps(
  'a permanent rule erases, whichever rule is credited',
  {
    rules: { first: old, second: forGood },
    sessions: [{}],
  },
  `prune a in default by first | 2 freed | older than 30d (40d)
   - erase /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);

steps(
  'a permanent rule that is not being run erases nothing',
  {
    rules: { first: forGood, second: old },
    sessions: [{}],
    options: { only: 'second' },
  },
  `prune a in default by second | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'a permanent rule erases no desktop session that it does not name, no purged one and no moved one',
  {
    profiles: { work: BACKUP },
    rules: { desktop: prune({ origin: 'desktop', ...OLD }), forGood, move: moveTo('work', { id: 'c' }) },
    sessions: [{ origin: 'desktop' }, { id: 'b', standing: 'vanished', purged: true }, { id: 'c' }],
    show: ['prune', 'retire'],
  },
  `prune a in default by desktop | 2 trashed | older than 30d (40d), origin desktop
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   prune b in default | 2 trashed | its owner deleted it with "claude purge"
   - trash /vault/default/app/b.jsonl ✓
   ? idle b; facts /vault/default/app/b.jsonl
   retire c in default to work by move after #1 | 2 trashed | id c
   - trash /default/app/c.jsonl ✓
   ? idle c; facts /default/app/c.jsonl; /work/app/c.jsonl holds /default/app/c.jsonl`,
);

const afterLeap = (days) => ({
  rules: { forGood, caches: sweep('caches', { permanent: true }) },
  sessions: [{}],
  leftovers: ['/default/debug/x'],
  trash: [{ id: 'b', age: 400 }],
  clockJumpedAt: ago(days),
});

steps(
  'after a leap of the clock nothing goes for good',
  afterLeap(14),
  `prune a in default by forGood | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   sweep in default debug by caches | 1 trashed | a cache, unchanged for 1d
   - trash /default/debug/x ✓
   ! clock | The clock has leapt ahead since the last run. Until the trash time has passed, nothing is deleted for good.`,
);
steps(
  'the clock is trusted again after the trash time',
  afterLeap(14.01),
  `expire b | 7 freed | in the trash for 14d
   - erase /trash/run/b
   vacate /trash/run
   prune a in default by forGood | 2 freed | older than 30d (40d)
   - erase /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl
   sweep in default debug by caches | 1 freed | a cache, unchanged for 1d
   - erase /default/debug/x ✓
   ! remains | Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.`,
);

steps(
  'the trash expires after its time',
  {
    trash: [{ id: 'a', age: 14 }, { age: 14.01 }],
  },
  `expire | 7 freed | in the trash for 14d
   - erase /trash/run/swept
   vacate /trash/run`,
);

steps(
  'a session that is backed up goes only if the bytes are there',
  {
    profiles: { backup: BACKUP, work: BACKUP },
    rules: { r: prune({ backedUpIn: 'backup' }) },
    sessions: [{ files: history }, { profile: 'work', files: history }, { profile: 'backup', files: history }],
  },
  `prune a in default by r | 3 trashed | backed up in backup
   - trash /default/app/a.jsonl ✓
   - trash /default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl; /backup/app/a.jsonl holds /default/app/a.jsonl; /backup/file-history/a/v1 holds /default/file-history/a/v1`,
);

steps(
  'so does one that a retain rule lets go because it is backed up',
  {
    profiles: { backup: BACKUP },
    rules: { old, unsaved: retain({ profile: 'default' }, { except: { backedUpIn: 'backup' } }) },
    sessions: [{}, { profile: 'backup' }],
  },
  `prune a in default by old | 2 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl; /backup/app/a.jsonl holds /default/app/a.jsonl`,
);

outcome(
  "two copies are not each other's backup",
  {
    rules: { one: prune({ backedUpIn: 'work' }), two: prune({ backedUpIn: 'default' }) },
    sessions: [{}, { profile: 'work' }],
  },
  `default/a keep | no rule selects it
   work/a keep | no rule selects it`,
);

outcome(
  'a copy that goes in this plan is no backup',
  {
    rules: { r: prune({ backedUpIn: 'work' }), shelve: archive({ profile: 'work' }) },
    sessions: [{}, { profile: 'work' }],
  },
  `default/a keep | no rule selects it
   work/a archive by shelve | in the profile work
   archive a in work by shelve`,
);

outcome(
  'nor is one that would go as soon as the original had',
  {
    rules: {
      r: prune({ backedUpIn: 'work' }),
      lonely: prune({ profile: 'work' }, { except: { backedUpIn: 'default' } }),
    },
    sessions: [{}, { profile: 'work' }],
  },
  `default/a keep | no rule selects it
   work/a keep | no rule selects it`,
);

outcome(
  'a retained copy is a backup',
  {
    rules: { r: prune({ backedUpIn: 'work' }), keep: retain({ profile: 'work' }) },
    sessions: [{}, { profile: 'work', safe: true }],
  },
  `default/a prune by r | backed up in work
   work/a retain by keep | in the profile work
   prune a in default by r`,
);

const limits = table((input, scene) => {
  const planned = planFor(input, scene);
  const types = (actions) => [...new Set(actions.map(({ type }) => type))].join(' ');
  return [
    ...planned.overLimit.map((over) => JSON.stringify(over)),
    `does: ${types(planned.actions)}`,
    `stops: ${types(planned.blocked)}`,
  ];
});
const many = (olds, others, profile = 'default') =>
  Array.from({ length: olds + others }, (_, at) => ({ id: at + 1, profile, age: at < olds ? 40 : 5 }));

limits(
  'a share never stops fewer than ten',
  { rules: { old }, sessions: many(9, 0) },
  `does: prune
   stops:`,
);
const shelved = (length, age) => Array.from({ length }, (_, at) => ({ id: 100 + at, standing: 'archived', age }));
limits(
  'a large archive does not hide that most sessions in use would go',
  {
    rules: { old, shelved: prune({ archived: true, ...OLD }) },
    sessions: [...many(10, 2), ...shelved(20, 5), { standing: 'archived' }],
  },
  `{"rule":null,"profile":"default","prunes":10,"sessions":12,"withoutArchive":true,"limit":"50%"}
   does:
   stops: prune`,
);
limits(
  'nor do those hide that the archive would',
  { rules: { shelved: prune({ archived: true }) }, sessions: [...many(0, 2), ...shelved(10, 5)] },
  `{"rule":null,"profile":"default","prunes":10,"sessions":12,"limit":"50%"}
   does:
   stops: prune`,
);
limits(
  'a share may be reached',
  { rules: { old }, sessions: many(10, 10) },
  `does: prune
   stops:`,
);
limits(
  'a share is that of one profile',
  {
    rules: { old },
    policy: { safety: { maxPrune: '90.5%' } },
    sessions: [...many(10, 1, 'work'), ...many(1, 12)],
  },
  `{"rule":null,"profile":"work","prunes":10,"sessions":11,"limit":"90.5%"}
   does:
   stops: prune`,
);
limits(
  'a count may be reached',
  { rules: { old }, policy: { safety: { maxPrune: 2 } }, sessions: many(2, 0) },
  `does: prune
   stops:`,
);
limits(
  'a count is that of all profiles',
  {
    rules: { old },
    policy: { safety: { maxPrune: 1 } },
    sessions: [...many(1, 1), ...many(1, 0, 'work')],
  },
  `{"rule":null,"profile":null,"prunes":2,"sessions":3,"limit":"1"}
   does:
   stops: prune`,
);
limits(
  'a rule with a limit of its own is counted apart',
  {
    rules: { general: old, own: prune({ ...OLD, profile: 'work' }, { maxPrune: 2 }) },
    policy: { safety: { maxPrune: 1 } },
    sessions: [...many(1, 0), ...many(3, 0, 'work')],
  },
  `{"rule":"own","profile":null,"prunes":3,"sessions":4,"limit":"2"}
   does: prune
   stops: prune`,
);
limits(
  "a rule's own limit does not cover what that rule cannot remove",
  {
    rules: { desktop: prune({ origin: 'desktop', ...OLD }), own: prune(OLD, { maxPrune: 9 }) },
    policy: { safety: { maxPrune: 1 } },
    sessions: [{ origin: 'desktop' }, { id: 'b', standing: 'vanished', purged: true }],
  },
  `{"rule":null,"profile":null,"prunes":2,"sessions":2,"limit":"1"}
   does:
   stops: prune`,
);
limits(
  'archiving counts against no limit',
  { rules: { r: archive() }, policy: { safety: { maxPrune: 1 } }, sessions: many(2, 0) },
  `does: archive
   stops:`,
);

const busy = {
  profiles: { default: { cleanup: { days: 30 } }, work: BACKUP },
  policy: { safety: { maxPrune: 1 } },
  rules: {
    old,
    keep: retain({ id: 'a' }),
    shelve: archive({ id: 'b' }),
    move: moveTo('work', { id: 'c' }),
    copy: copyTo('work', { id: 'd' }),
    traces: sweep('traces'),
  },
  sessions: [{ id: 'a' }, { id: 'b' }, { id: 'c' }, { id: 'd', age: 5, safe: true }, ...many(2, 0)],
  leftovers: ['/default/tasks/<f>/1', '/default/debug/x'],
  trash: [{ age: 20 }],
};
const order = table((input, scene) => headLines(planFor(input, scene)));

limits(
  'the limit stops the prunes that it counted, and nothing else',
  busy,
  `{"rule":null,"profile":null,"prunes":2,"sessions":6,"limit":"1"}
   does: expire configure handoff protect archive retire release sweep
   stops: prune`,
);
order(
  'with leave to pass it, protection comes before removal',
  { ...busy, options: { allowOverLimit: true } },
  `expire
   configure in default by keep
   handoff d in default to work by copy
   handoff c in default to work by move
   protect a in default by keep
   prune 1 in default by old
   prune 2 in default by old
   archive b in default by shelve
   retire c in default to work by move after #4
   release d in default
   sweep in default tasks by traces
   sweep in default debug`,
);
order('the limit holds for a run of one rule', { ...busy, options: { only: 'old' } }, ``);
order(
  'a run of one retain rule only protects',
  { ...busy, options: { only: 'keep' } },
  `configure in default by keep
   protect a in default by keep`,
);
order(
  'a run of one archive rule only archives',
  { ...busy, options: { only: 'shelve' } },
  `archive b in default by shelve`,
);
order('a run of one sweep only sweeps', { ...busy, options: { only: 'traces' } }, `sweep in default tasks by traces`);

steps(
  'a sweep takes the traces of sessions that are nowhere',
  {
    rules: { r: sweep('traces') },
    sessions: [{ profile: 'work' }, { id: 'b', standing: 'archived' }, { id: 'e2' }],
    running: ['c'],
    leftovers: [
      ...[...'abcdef'].map((id) => '/default/tasks/<' + id + '>/1'),
      ...[...'acdf'].map((id) => '/default/jobs/' + id.repeat(8) + '/state'),
      '/work/projects/app/<d>.jsonl.bak',
      '/work/tasks/<f>/1',
      '/default/debug/<f>.txt',
      '/default/debug/latest',
    ],
  },
  `sweep in default tasks by r | 2 trashed | left by sessions that are gone, unchanged for 1d
   - trash /default/tasks/e ✓
   - trash /default/tasks/f ✓
   ? sessionless e f; idle e f
   sweep in default jobs by r | 1 trashed | left by sessions that are gone, unchanged for 1d
   - trash /default/jobs/ffffffff ✓
   ? sessionless ffffffff; idle ffffffff
   sweep in work tasks by r | 1 trashed | left by sessions that are gone, unchanged for 1d
   - trash /work/tasks/f ✓
   ? sessionless f; idle f
   sweep in default debug by r | 1 trashed | a cache, unchanged for 1d
   - trash /default/debug/f.txt ✓
   ? sessionless f; idle f`,
);

steps(
  'a sweep leaves what is young, in use, restored or unreadable',
  {
    rules: { r: sweep('traces', { olderThan: '3d' }) },
    restored: { '<c>': 14, '/default/tasks/<d>': 14, '<e>': 14.01 },
    leftovers: [
      { path: '/default/tasks/<a>/1', age: 3 },
      { path: '/default/tasks/<b>/1', text: LOCKED },
      ...[...'cde'].map((id) => '/default/tasks/<' + id + '>/1'),
      { path: '/default/tasks/<f>', text: FOLDER, age: 3.01 },
    ],
  },
  `sweep in default tasks by r | 1 trashed | left by sessions that are gone, unchanged for 3d
   - trash /default/tasks/e ✓
   - trash /default/tasks/f ✓
   ? sessionless e f; idle e f`,
);

steps(
  'a sweep waits for minIdle too',
  {
    rules: { r: sweep('caches') },
    policy: { safety: { minIdle: '2d' } },
    leftovers: [
      { path: '/default/debug/busy', age: 2 },
      { path: '/default/debug/idle', age: 2.01 },
    ],
  },
  `sweep in default debug by r | 1 trashed | a cache, unchanged for 1d
   - trash /default/debug/idle ✓`,
);

steps(
  'a sweep of caches keeps to its profiles, and to what no session may own',
  {
    rules: { r: sweep('caches', { profile: ['alias', 'other'] }) },
    profiles: { alias: { primary: 'work' }, work: {} },
    sessions: [{}],
    leftovers: ['/default/debug/x', '/work/debug/x', '/work/debug/<a>.txt', '/work/tasks/<b>/1'],
  },
  `sweep in work debug by r | 1 trashed | a cache, unchanged for 1d
   - trash /work/debug/x ✓`,
);

steps(
  'of two sweeps the permanent one takes a path',
  {
    rules: { first: sweep('caches'), second: sweep('caches', { permanent: true, olderThan: '50d' }) },
    leftovers: ['/default/debug/x', { path: '/default/debug/y', age: 60 }],
  },
  `sweep in default debug by first | 1 trashed | a cache, unchanged for 1d
   - trash /default/debug/x ✓
   sweep in default debug by second | 1 freed | a cache, unchanged for 50d
   - erase /default/debug/y ✓`,
);

steps(
  'a sweep leaves the side folder that a fork points into',
  {
    rules: { r: sweep('traces') },
    sessions: [{ borrows: ['<b>/tool-results/r'] }],
    leftovers: ['/default/projects/app/<b>/tool-results/r', '/default/projects/app/<c>/tool-results/r'],
  },
  `sweep in default projects by r | 1 trashed | left by sessions that are gone, unchanged for 1d
   - trash /default/app/c ✓
   ? sessionless c; idle c`,
);

outcome(
  'a sweep does not take again what a prune takes',
  {
    rules: { old, r: sweep('traces') },
    profiles: { work: {} },
    sessions: [{}],
    leftovers: ['/work/tasks/<a>/1'],
  },
  `default/a prune by old | older than 30d (40d)
   prune a in default by old`,
);

const sweeping = { rules: { r: sweep(['traces', 'caches']) }, leftovers: ['/default/tasks/<a>/1', '/default/debug/x'] };

outcome(
  'no trace is swept while a profile is offline',
  { ...sweeping, profiles: { disk: { ...offline, marker: { recorded: true } }, fresh: offline } },
  `sweep in default debug by r
   ! offline disk | The profile disk (/disk) is offline. What depends on it waits.
   ! offline fresh | The profile fresh (/fresh) is offline. If it is new, make the folder first.`,
);
outcome(
  'no trace is swept while the vault is offline',
  { ...sweeping, vault: { online: false } },
  `sweep in default debug by r
   ! offline | The archive (/vault) is offline, so nothing is packed or copied there. If it is new, make the folder first.`,
);

outcome(
  'a trace folder stays whole for the one file in it that a fork points to',
  {
    rules: { tidy: sweep('traces') },
    sessions: [{ id: 'b', borrows: ['<a>/tool-results/r'] }],
    files: { '/default/projects/app/<a>/tool-results/other': 'o' },
    leftovers: ['/default/projects/app/<a>/tool-results/r'],
  },
  `default/b keep | no rule selects it`,
);
outcome(
  'a trace of a living session stays, although another id starts alike',
  {
    rules: { tidy: sweep('traces') },
    sessions: [{}, { id: 'a2' }],
    profiles: { work: {} },
    leftovers: ['/work/tasks/<a>'],
  },
  `default/a keep | no rule selects it
   default/a2 keep | no rule selects it`,
);
steps(
  'what a pruned copy shares with one that is archived is left to the archive',
  {
    rules: { gone: prune({ project: '/other' }), shelve: archive({ project: '/app' }) },
    sessions: [{ project: '/other', age: 30, files: { 'tasks/ID/1': 't' } }, { files: { 'tasks/ID/1': 't' } }],
  },
  `prune a in default by gone | 2 trashed | in /other
   - trash /default/other/a.jsonl ✓
   ? idle a; facts /default/other/a.jsonl
   archive a in default by shelve | 3 moved | in /app
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - move /default/tasks/a → /vault/default/tasks/a ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/tasks/a`,
);

steps(
  'a transcript that its owner saved is no trace',
  {
    rules: { tidy: sweep('traces') },
    files: { '/default/saved/<b>/note': 'n' },
    leftovers: [
      '/default/saved/<a>.jsonl.gz',
      '/default/saved/<b>/<b>.jsonl',
      '/default/saved/<c>.md',
      '/default/saved/<d>/agent.jsonl',
    ],
  },
  `sweep in default saved by tidy | 1 trashed | left by sessions that are gone, unchanged for 1d
   - trash /default/saved/c.md ✓
   ? sessionless c; idle c`,
);

steps(
  'a policy that states no trashFor does not cut the stay that an entry was given',
  {
    trash: [
      { id: 'a', age: 20, keptFor: 30 * DAY },
      { id: 'b', age: 31, keptFor: 30 * DAY },
    ],
  },
  `expire b | 7 freed | in the trash for 30d
   - erase /trash/run/b
   vacate /trash/run`,
);

test.run();
