// What goes besides sessions: "What goes when" in docs/cleanup.md.
import { test } from 'uvu';
import { findOldWorktrees } from '../../src/actions/takeover-sweep.js';
import { goes, leftoverTable } from '../support/planning/deleting.js';
import { LINK } from '../support/planning/disk.js';
import { sweep } from '../support/planning/rules.js';
import { ago } from '../support/planning/scene.js';

const takenOver = (formerDays) => ({ cleanup: { days: 36500, formerDays } });
const offline = { availability: 'offline' };
/** A profile that was taken over at 30 days. */
const afterTakeover = (name, scene, expected) =>
  goes(name, { rules: {}, ...scene, profiles: { default: takenOver(30), ...scene.profiles } }, expected);

const [CACHE, TRACE, REPORT] = ['/default/shell-snapshots/s.sh', '/default/tasks/<b>/1', '/default/shares/x.zip'];
const LOG = '/logs/app/mcp-logs-git/today.jsonl';

afterTakeover(
  "caches, traces and the rest go at the former period, but not those in a hook's folder",
  {
    leftovers: [CACHE, TRACE, REPORT, LOG, '/default/hooked/<b>', { path: '/default/shares/y.zip', age: 30 }],
    inFull: true,
  },
  `sweep in default shell-snapshots | 1 trashed | a cache, unchanged for 30d
   - trash /default/shell-snapshots/s.sh
   sweep in default tasks | 1 trashed | left by sessions that are gone, unchanged for 30d
   - trash /default/tasks/b
   ? sessionless b; idle b
   sweep in default shares | 1 trashed | past the built-in cleanup's period, unchanged for 30d
   - trash /default/shares/x.zip
   sweep in default log | 1 trashed | a cache, unchanged for 30d
   - trash ${LOG}
   vacate /logs/app/mcp-logs-git /logs/app`,
);
afterTakeover(
  'a rule sets a later time for traces, and not for the rest',
  { rules: { later: sweep('traces', { olderThan: '90d' }) }, leftovers: [CACHE, TRACE, REPORT] },
  `sweep in default shell-snapshots
   - trash ${CACHE}
   sweep in default shares
   - trash ${REPORT}`,
);
afterTakeover(
  'it does so only in the profiles that it names',
  {
    rules: { later: sweep('caches', { olderThan: '90d', profile: ['work', 'spare'] }) },
    profiles: { work: takenOver(30), spare: {} },
    leftovers: [CACHE, '/work/shell-snapshots/s.sh'],
  },
  `sweep in default shell-snapshots
   - trash ${CACHE}`,
);
afterTakeover(
  'a usage report stays while its session does',
  { sessions: [{}], leftovers: ['/default/usage-data/<a>.json', '/default/usage-data/<b>.json'] },
  `sweep in default usage-data
   - trash /default/usage-data/b.json`,
);
afterTakeover(
  'a file that names no session stays while a client that started before its last change is running',
  {
    leftovers: [CACHE, TRACE, { path: '/default/shell-snapshots/older.sh', age: 41 }],
    inventory: { runningSince: ago(40) },
  },
  `sweep in default tasks
   - trash /default/tasks/b
   sweep in default shell-snapshots
   - trash /default/shell-snapshots/older.sh`,
);
afterTakeover(
  'where the client has never run no trace is swept, but the temp root is not such a place',
  { profiles: { default: { ...takenOver(30), clientHasRun: false } }, leftovers: [TRACE, '/tmp/app/<b>/out'] },
  `sweep in default temp
   - trash /tmp/app/b`,
);
afterTakeover(
  'a link that is named like a transcript is no conversation, and a retired transcript is one even as a link',
  {
    profiles: { default: { ...takenOver(30), clientHasRun: true } },
    leftovers: ['/default/projects/app/<b>/agent.jsonl', '/default/projects/app/<c>.jsonl.bak'].map((path) => ({
      path,
      text: LINK,
    })),
  },
  `sweep in default projects
   - trash /default/app/b`,
);

// Plans

const plans = { leftovers: ['/default/plans/red-fox.md', '/default/plans/old-owl.md'] };
afterTakeover(
  'a plan goes only if no session in any profile records it',
  { ...plans, sessions: [{ profile: 'work', slugs: ['red-fox'] }] },
  `sweep in default plans
   - trash /default/plans/old-owl.md`,
);
afterTakeover('a session on an offline disk may record any plan', { ...plans, profiles: { usb: offline } }, '');
afterTakeover('so may one that cannot be read', { ...plans, sessions: [{}, { id: 'b', unreadable: 'EIO' }] }, '');
afterTakeover(
  "a restored plan is held by its folder, since no record spells a plan's name",
  { ...plans, restored: { '/default/plans': 1 } },
  '',
);

// The temp folder of a session that stays

const TEMP = '/tmp/app/<a>/out';
const idle = { sessions: [{}], leftovers: [TEMP] };
goes(
  'it goes once it and every copy have been idle for the period, also without a takeover',
  {
    rules: {},
    profiles: { default: { cleanup: { days: 30 } }, work: { cleanup: { days: 35 } } },
    policy: { builtinCleanup: 'leave' },
    sessions: [{}, { profile: 'work' }],
    leftovers: [TEMP, '/work/tasks/<a>/1'],
    inFull: true,
  },
  `sweep in default temp | 1 trashed | temp files of idle sessions, unchanged for 35d
   - trash /tmp/app/a
   ? idle a
   vacate /tmp/app`,
);
afterTakeover(
  'that of an archived session goes too',
  { ...idle, sessions: [{ standing: 'archived' }] },
  `sweep in default temp
   - trash /tmp/app/a`,
);
for (const [when, scene] of Object.entries({
  'the folder has changed within the period': { leftovers: [{ path: TEMP, age: 30 }] },
  'the session has a message within the period': { sessions: [{ age: 30, mtime: 40 }] },
  'the session was opened within the period': { sessions: [{ mtime: 5 }] },
  'a client has the session open': { sessions: [{ running: true }] },
  'another copy is in use': { sessions: [{}, { profile: 'work', age: 5 }], profiles: { work: takenOver(30) } },
  "another copy's profile has a longer period": {
    sessions: [{}, { profile: 'work' }],
    profiles: { work: takenOver(60) },
  },
  'an offline disk may hold a copy': { profiles: { usb: offline } },
  'the owner has switched the cleanup off': {
    profiles: { default: {} },
    sessions: [{ age: 40_000 }],
    leftovers: [{ path: TEMP, age: 40_000 }],
  },
}))
  afterTakeover(`it stays if ${when}`, { ...idle, ...scene }, '');

// Subagents' worktrees

const worktrees = leftoverTable((input) =>
  findOldWorktrees(input).map(({ path, repository, bytes }) => `${path} of ${repository}: ${bytes}`),
);
const worktree = (name, size, age, locked = false) => ({
  profile: 'default',
  repository: '/app',
  locked,
  tree: { path: `/app/${name}`, files: [{ size }], changedAt: ago(age) },
});
worktrees(
  'those that are unlocked and unchanged for the period are listed, largest first',
  {
    profiles: { default: takenOver(30) },
    inventory: {
      agentWorktrees: () => [
        worktree('small', 1, 40),
        worktree('large', 9, 40),
        worktree('recent', 5, 30),
        worktree('locked', 5, 40, true),
      ],
    },
  },
  `/app/large of /app: 9
   /app/small of /app: 1`,
);

test.run();
