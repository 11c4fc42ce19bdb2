// Precedence, holds, and what each kind of rule selects.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { atRest, compareDecisions } from '../../src/planner/forecast/compare-verdicts.js';
import { decide } from '../../src/planner/plan.js';
import { LOCKED } from '../support/planning/disk.js';
import { archive, BACKUP, copyTo, moveTo, OLD, old, prune, retain, sweep } from '../support/planning/rules.js';
import { ago, inventoryOf, NOW } from '../support/planning/scene.js';
import { outcome, planFor, table, verdicts } from '../support/planning/table.js';

const profiles = { work: BACKUP, backup: BACKUP };
const aged = (...sessions) => sessions.map((session, at) => ({ id: at + 1, age: 40 + at, ...session }));

verdicts(
  'retain beats a move, which beats archive, which beats prune',
  {
    profiles,
    rules: {
      w: prune({ id: ['a', 'b', 'c', 'd'] }),
      x: archive({ id: ['a', 'b', 'c'] }),
      y: moveTo('work', { id: ['a', 'b'] }),
      z: retain({ id: 'a' }),
    },
    sessions: [...'abcde'].map((id) => ({ id })),
  },
  `default/a retain by z | id a
   default/b handoff by y also in work | id a or b
   default/c archive by x | id a or b or c
   default/d prune by w | one of 4 ids
   default/e keep | no rule selects it`,
);

verdicts(
  'a tie is credited to the first rule by name',
  { rules: { second: old, first: prune({ ...OLD, named: false }) }, sessions: [{}] },
  `default/a prune by first | older than 30d (40d), not named`,
);

verdicts(
  'a hold beats every rule',
  {
    rules: { old, all: retain() },
    policy: { safety: { minIdle: '1d' } },
    sessions: aged(
      { running: true },
      { mtime: 1 },
      { mtime: 1.01 },
      { unreadable: 'EIO' },
      { files: { 'SIDE/x': LOCKED } },
      { safe: { files: { 'SIDE/x': LOCKED } } },
      { behindLink: true },
      { standing: 'waiting' },
      { restoredAt: ago(14) },
      { restoredAt: ago(14.01) },
    ),
  },
  `default/1 held (running) | a running client has it open
   default/2 held (active) | a file of it changed within 1d
   default/3 retain by all | the rule takes every session
   default/4 held (unreadable) | its transcript cannot be read: EIO
   default/5 held (unreadable) | /default/app/5/x cannot be listed
   default/6 held (unreadable) | /vault/default/app/6/x cannot be listed
   default/7 held (unreadable) | its folder is a link that leads out of the profile
   default/8 held (waiting) | the profile default cannot be seen
   default/9 held (restored) | restored or imported; the hold ends on 2030-06-15
   default/10 retain by all | the rule takes every session`,
);

verdicts(
  'past "archiveAfter", a retained session may be archived, and nothing else',
  {
    profiles,
    rules: {
      late: retain(undefined, { archiveAfter: '90d' }),
      always: retain({ id: 'd' }),
      shelve: archive({ id: ['a', 'b', 'd'] }),
      away: moveTo('work', { id: ['b', 'c'] }),
      gone: prune([{ ...OLD }, { archived: true }], { permanent: true }),
    },
    sessions: [{ id: 'a', age: 90 }, ...[...'bcd'].map((id) => ({ id, age: 91 })), { id: 'e', standing: 'archived' }],
  },
  `default/a retain by late | the rule takes every session
   default/b archive by shelve | id a or b or d
   default/c retain by late | the rule takes every session
   default/d retain by always | id d
   default/e retain by late | the rule takes every session`,
);

const WEEKLY = { safety: { pruneEvery: '7d' } };
const RULES = { old, forGood: prune({ named: true }, { permanent: true }) };
for (const [what, entry, isHeld] of [
  ["a rule's prune of six days ago", { age: 6, rule: 'other' }, true],
  ['one of seven days ago', { age: 7, rule: 'old' }, false],
  ['a typed prune', { age: 1 }, false],
  ['a sweep', { age: 1, rule: 'junk', action: 'sweep' }, false],
])
  verdicts(
    `"pruneEvery" ${isHeld ? 'holds' : 'holds no'} prunes to the trash after ${what}`,
    { rules: RULES, policy: WEEKLY, trash: [{ id: 'f', ...entry }], sessions: aged({}, { named: true }) },
    `default/1 ${isHeld ? 'held (next-prune) | due to be pruned, from 2030-06-16 on' : 'prune by old | older than 30d (40d)'}
     default/2 prune by forGood | named`,
  );

verdicts(
  'keys are ANDed, alternatives ORed, and any exception spares',
  {
    rules: {
      r: prune([{ ...OLD, named: true }, { turns: { min: 5 } }], { except: [{ branch: 'x' }, { branch: 'y' }] }),
    },
    sessions: aged({ named: true }, { named: true, age: 5 }, {}, { turns: 5 }, { turns: 5, branch: 'y' }),
  },
  `default/1 prune by r | older than 30d (40d), named
   default/2 keep | no rule selects it
   default/3 keep | no rule selects it
   default/4 prune by r | at least 5 turns (5)
   default/5 keep | no rule selects it`,
);

verdicts(
  'an unknown fact never selects for removal, and always excepts from it',
  {
    rules: { match: prune({ branch: 'x' }), except: archive(OLD, { except: { orphaned: false } }) },
    sessions: [{ branch: undefined, directory: 'foreign' }],
  },
  `default/a keep | no rule selects it`,
);

verdicts(
  'an unknown fact matches a retain rule, and excepts from none',
  {
    rules: { r: retain([{ branch: 'x' }, { named: true }], { except: { orphaned: true } }) },
    sessions: aged(
      { branch: undefined },
      { branch: undefined, named: true },
      { branch: 'x', directory: 'foreign' },
      { branch: 'x', directory: 'deleted' },
      {},
    ),
  },
  `default/1 retain by r | on the branch x (unknown, which protects)
   default/2 retain by r | named
   default/3 retain by r | on the branch x
   default/4 keep | no rule selects it
   default/5 keep | no rule selects it`,
);

verdicts(
  'an unknown fact does not except from a copy',
  {
    profiles,
    rules: { r: copyTo('backup', undefined, { except: { branch: 'x' } }) },
    sessions: [{ branch: undefined }],
  },
  `default/a keep also in backup | no rule removes it`,
);

verdicts(
  'only a rule that names the desktop app reaches its sessions',
  {
    rules: {
      any: archive(OLD),
      keep: retain({ id: 'c', origin: 'desktop' }),
      named: prune([{ id: 'b' }, { id: 'b', origin: 'desktop' }]),
      other: retain({ id: 'a' }),
    },
    sessions: [...'abc'].map((id) => ({ id, origin: 'desktop' })),
  },
  `default/a held (desktop) | it is from the desktop app, and no rule names that origin
   default/b prune by named | id b, origin desktop
   default/c retain by keep | id c, origin desktop`,
);

verdicts(
  'only a rule that names a backup sees it',
  {
    profiles: { ...profiles, target: {}, alias: { primary: 'shared', backup: true } },
    rules: { old, named: prune({ profile: 'work' }), none: copyTo('target', { id: 'f' }) },
    sessions: aged(
      { profile: 'backup' },
      { profile: 'work' },
      { profile: 'target' },
      { profile: 'shared' },
      { profile: 'plain' },
    ),
  },
  `backup/1 keep | no rule selects it
   work/2 prune by named | in the profile work
   target/3 keep | no rule selects it
   shared/4 keep | no rule selects it
   plain/5 prune by old | older than 30d (44d)`,
);

verdicts(
  'only a removal that asks for archived sessions sees them, and no archive rule does',
  {
    profiles,
    rules: {
      old,
      again: archive({ archived: true }),
      asks: prune({ archived: true, id: 'b' }),
      copy: copyTo('backup', { id: 'c' }),
    },
    sessions: [...'abc'].map((id) => ({ id, standing: 'archived' })),
  },
  `default/a keep | no rule selects it
   default/b prune by asks | id b, archived
   default/c keep also in backup | no rule removes it`,
);

outcome(
  'a purged session goes whatever the rules say, and is not copied',
  {
    profiles,
    rules: { all: retain(), copy: copyTo('backup') },
    sessions: [{ standing: 'vanished', purged: true }],
  },
  `default/a prune | its owner deleted it with "claude purge"
   prune a in default`,
);

verdicts(
  'the newest are counted in each project',
  {
    rules: { r: retain(undefined, { last: 2, per: 'project' }) },
    sessions: aged({ age: 90 }, {}, {}, { project: '/quiet', age: 400 }),
  },
  `default/1 keep | no rule selects it
   default/2 retain by r | among the newest 2 in its project
   default/3 retain by r | among the newest 2 in its project
   default/4 retain by r | among the newest 2 in its project`,
);

verdicts(
  'the newest are counted in each profile',
  {
    rules: { r: retain(undefined, { last: 1, per: 'profile' }) },
    sessions: aged({}, { project: '/other' }, { profile: 'work' }),
  },
  `default/1 retain by r | among the newest 1 in its profile
   default/2 keep | no rule selects it
   work/3 retain by r | among the newest 1 in its profile`,
);

verdicts(
  'all copies of an id take one slot',
  {
    rules: { r: retain(OLD, { last: 2, per: 'all' }) },
    sessions: aged({ id: 'a' }, { id: 'a', profile: 'work' }, {}, {}, { id: 'a', profile: 'backup' }),
  },
  `default/a retain by r | older than 30d (40d), among the newest 2 in all
   work/a retain by r | older than 30d (41d), among the newest 2 in all
   default/3 retain by r | older than 30d (42d), among the newest 2 in all
   default/4 keep | no rule selects it
   backup/a retain by r | older than 30d (44d), among the newest 2 in all`,
);

verdicts(
  'stubs, headless runs and purged sessions take no slot',
  {
    rules: { r: retain(undefined, { last: 2, per: 'all' }) },
    sessions: aged(
      { turns: 0, replied: false },
      { origin: 'headless' },
      { standing: 'vanished', purged: true },
      {},
      {},
      {},
    ),
  },
  `default/1 keep | no rule selects it
   default/2 keep | no rule selects it
   default/3 prune | its owner deleted it with "claude purge"
   default/4 retain by r | among the newest 2 in all
   default/5 retain by r | among the newest 2 in all
   default/6 keep | no rule selects it`,
);

verdicts(
  'headless runs compete where the rule names them',
  {
    rules: { r: retain([{ named: true }, { origin: 'headless' }], { last: 1, per: 'all' }) },
    sessions: aged({ origin: 'headless' }, { named: true }),
  },
  `default/1 retain by r | origin headless, among the newest 1 in all
   default/2 keep | no rule selects it`,
);

verdicts(
  'what may not belong among the newest is kept, and takes no slot',
  {
    rules: { r: retain({ branch: 'main' }, { last: 1, per: 'project', except: { orphaned: true } }) },
    sessions: aged(
      { branch: undefined },
      { directory: 'foreign' },
      { unreadable: 'EIO' },
      {},
      { branch: undefined },
      { project: undefined },
      { project: undefined },
    ),
  },
  `default/1 retain by r | on the branch main (unknown, which protects), among the newest 1 in its project
   default/2 retain by r | on the branch main, among the newest 1 in its project
   default/3 held (unreadable) | its transcript cannot be read: EIO
   default/4 retain by r | on the branch main, among the newest 1 in its project
   default/5 keep | no rule selects it
   default/6 retain by r | on the branch main, among the newest 1 in its project
   default/7 retain by r | on the branch main, among the newest 1 in its project`,
);

verdicts(
  'the sessions of a folder that cannot be seen from here are ranked among themselves',
  {
    rules: { r: retain({ branch: 'main' }, { last: 1, per: 'all', except: { orphaned: true } }) },
    sessions: aged(
      { project: '/workspace', directory: 'foreign', branch: undefined },
      { project: '/workspace', directory: 'foreign' },
      { project: '/workspace', directory: 'foreign' },
      { project: '/workspace', directory: 'foreign', formerProjects: ['/before'] },
      { project: '/workspace', directory: 'foreign', otherPaths: ['/elsewhere'] },
      { project: '/mnt/disk', directory: 'unreachable' },
      {},
      { project: '/mnt/other', directory: 'unreachable' },
    ),
  },
  `default/1 retain by r | on the branch main (unknown, which protects), among the newest 1 in all
   default/2 retain by r | on the branch main, among the newest 1 in all
   default/3 keep | no rule selects it
   default/4 retain by r | on the branch main, among the newest 1 in all
   default/5 retain by r | on the branch main, among the newest 1 in all
   default/6 retain by r | on the branch main, among the newest 1 in all
   default/7 retain by r | on the branch main, among the newest 1 in all
   default/8 keep | no rule selects it`,
);

verdicts(
  'but not if one of them would also match without its folder',
  {
    rules: { r: retain(undefined, { last: 1, per: 'project', except: { orphaned: true, named: false } }) },
    sessions: aged({ directory: 'foreign' }, { directory: 'foreign', named: true }, { directory: 'foreign' }),
  },
  `default/1 retain by r | among the newest 1 in its project
   default/2 retain by r | among the newest 1 in its project
   default/3 keep | no rule selects it`,
);

outcome(
  'an unreadable session may be the newest, so it stays selected',
  {
    rules: { r: retain(undefined, { last: 1, per: 'all' }) },
    sessions: aged({ safe: true }, { safe: true, unreadable: 'EIO', turns: 0, replied: false }),
  },
  `default/1 retain by r | among the newest 1 in all
   default/2 held (unreadable) | its transcript cannot be read: EIO`,
);

verdicts(
  'a count takes the oldest of each group, and none whose group is unknown',
  {
    rules: { r: prune(undefined, { maxCount: 1, per: 'project' }) },
    sessions: aged({ age: 90 }, {}, { project: '/quiet' }, { project: undefined }, { project: undefined }),
  },
  `default/1 prune by r | past the newest 1 in its project
   default/2 keep | no rule selects it
   default/3 keep | no rule selects it
   default/4 keep | no rule selects it
   default/5 keep | no rule selects it`,
);

verdicts(
  'a size takes all past the limit, however small',
  {
    rules: { r: prune(OLD, { maxSize: '1KB', maxCount: 4, per: 'all' }) },
    sessions: aged({ age: 5, text: 'a'.repeat(5000) }, { text: 'a'.repeat(998) }, {}, { text: 'a' }, { text: '' }, {}),
  },
  `default/1 keep | no rule selects it
   default/2 keep | no rule selects it
   default/3 keep | no rule selects it
   default/4 prune by r | older than 30d (43d), past the newest 1 KB in all
   default/5 prune by r | older than 30d (44d), past the newest 1 KB in all
   default/6 prune by r | older than 30d (45d), past the newest 4 in all`,
);

verdicts(
  'unreadable and purged sessions push nothing past a budget',
  {
    rules: { r: prune(undefined, { maxCount: 1, per: 'profile' }) },
    sessions: aged({ unreadable: 'EIO' }, { standing: 'vanished', purged: true }, {}),
  },
  `default/1 held (unreadable) | its transcript cannot be read: EIO
   default/2 prune | its owner deleted it with "claude purge"
   default/3 keep | no rule selects it`,
);

outcome(
  'nothing goes in place of a protected session, and the excess is reported',
  {
    rules: { budget: prune(undefined, { maxCount: 1, per: 'all' }), named: retain({ named: true }) },
    sessions: aged({}, { named: true, safe: true }, { running: true }, {}),
  },
  `default/1 keep | no rule selects it
   default/2 retain by named | named
   default/3 held (running) | a running client has it open
   default/4 prune by budget | past the newest 1 in all
   prune 4 in default by budget
   ! over-budget budget | The budget of "budget" is exceeded by 2 retained or held sessions, 4 B.`,
);

outcome(
  'what a budget has yet to remove is no excess',
  {
    rules: { budget: prune(undefined, { maxCount: 1, per: 'all' }), other: retain({ named: true }) },
    sessions: aged({}, {}),
    options: { only: 'other' },
  },
  `default/1 keep | no rule selects it
   default/2 prune by budget | past the newest 1 in all`,
);

const usage = table((input, scene) => {
  const { decisions, unusedRules } = planFor(input, scene);
  return [
    ...decisions.map(({ selectedBy }) => `selected by ${selectedBy.join(' ')}`),
    `unused: ${unusedRules.join(' ')}`,
  ];
});
const mixed = {
  rules: {
    winner: archive({ id: 'a' }),
    loser: prune({ id: 'a' }),
    keeper: retain({ id: 'b' }),
    idle: retain({ id: 'f' }),
    roomy: prune(undefined, { maxCount: 9, per: 'all' }),
    empty: prune({ id: 'f' }, { maxCount: 9, per: 'all' }),
    caches: sweep('caches'),
    traces: sweep('traces'),
    home: moveTo('default', { profile: 'default', id: 'c' }),
  },
  profiles: { work: { cleanup: { days: 30 } } },
  sessions: [{ profile: 'work' }, { id: 'b' }, { id: 'c' }],
  leftovers: ['/default/debug/x'],
};

usage(
  'a rule is unused when it selects nothing, counts nothing and sweeps nothing',
  mixed,
  `selected by loser winner
   selected by keeper
   selected by
   unused: empty home idle traces`,
);
usage(
  'a run of one rule speaks only of that one',
  { ...mixed, options: { only: 'idle' } },
  `selected by loser winner
   selected by keeper
   selected by
   unused: idle`,
);

const differences = table((input, { before }) =>
  compareDecisions(
    before.map((verdict, at) => ({ session: input.inventory.sessions[at], verdict })),
    decide(input.policy, input.inventory, NOW),
  ).map((change) => `${change.after.session.id}: ${change.before.verdict} → ${change.after.verdict}, ${change.kind}`),
);
const becoming = {
  keep: {},
  retain: { named: true },
  held: { running: true },
  prune: { turns: 7 },
  archive: { turns: 8 },
  handoff: { turns: 9 },
};
const CHANGES = [
  'keep keep',
  'prune retain',
  'keep held',
  'archive keep',
  'prune archive',
  'archive handoff',
  'keep archive',
  'archive prune',
  'held keep',
  'retain handoff',
  'retain archive',
  'retain prune',
].map((pair) => pair.split(' '));

differences(
  'two policies differ, the gravest change first',
  {
    profiles,
    rules: {
      r: retain({ named: true }),
      p: prune({ turns: { min: 7 } }),
      a: archive({ turns: { min: 8 } }),
      m: moveTo('work', { turns: { min: 9 } }),
    },
    sessions: aged(...CHANGES.map(([, after]) => becoming[after]), { id: 'f' }),
    before: CHANGES.map(([before]) => before),
  },
  `10: retain → handoff, lost-protection
   11: retain → archive, lost-protection
   12: retain → prune, lost-protection
   9: held → keep, lost-protection
   7: keep → archive, removed
   8: archive → prune, removed
   5: prune → archive, changed
   6: archive → handoff, changed
   4: archive → keep, spared
   2: prune → retain, protected
   3: keep → held, protected`,
);

test('at another time no client is running', () => {
  const inventory = inventoryOf({ sessions: aged({ running: true }, {}), running: [1] });
  const { sessions, runningIds, profiles: all } = atRest(inventory);
  assert.equal(sessions, [{ ...inventory.sessions[0], running: false }, inventory.sessions[1]]);
  assert.equal([runningIds.size, all], [0, inventory.profiles]);
});

verdicts(
  'an unreadable session is no rival for a place among the newest, and a purged one is none either',
  {
    rules: { newest: retain(undefined, { last: 1, per: 'all' }), old },
    sessions: [{ age: 35, unreadable: 'EIO' }, { id: 'b', age: 36, purged: true, standing: 'vanished' }, { id: 'c' }],
  },
  `default/a held (unreadable) | its transcript cannot be read: EIO
   default/b prune | its owner deleted it with "claude purge"
   default/c retain by newest | among the newest 1 in all`,
);
verdicts(
  'one alternative that asks for a backup does not count a copy that is to go',
  {
    rules: { backedUp: prune([{ id: 'f' }, { backedUpIn: 'backup' }]), thin: prune({ profile: 'backup' }) },
    sessions: [{}, { profile: 'backup', running: true }],
    profiles: { backup: BACKUP },
  },
  `default/a keep | no rule selects it
   backup/a held (running) | a running client has it open`,
);

test.run();
