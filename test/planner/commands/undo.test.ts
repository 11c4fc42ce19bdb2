// `sessionctl undo`, of run 1 of a described log.
import { test } from 'uvu';
import { bearsOnEarlierRuns, isWorthUndoing, planUndo } from '../../../src/planner/commands/undo.js';
import { LOCKED } from '../../support/planning/disk.js';
import { ago, idOf, withIds } from '../../support/planning/scene.js';
import { table, workLines } from '../../support/planning/table.js';

function runOf(actions, at) {
  const logged = actions.map(({ outcome = 'done', id, ...rest }, number) => ({
    number: number + 1,
    rule: null,
    session: id ? { id: idOf(id) } : null,
    profile: 'default',
    bytes: 2,
    steps: [],
    makes: [],
    result: outcome === 'none' ? undefined : { outcome },
    ...rest,
  }));
  return { run: String(at + 1), time: new Date(ago(2 - at)).toISOString(), actions: logged };
}

/** `log` has the actions of run 1, and `later` those of the run after it. */
const undo = table((input, { log, later = [], ...scene }) => {
  const [run, next] = [log, later].map(runOf);
  const history = { run, later: [{ ...next, actions: next.actions.filter(bearsOnEarlierRuns) }] };
  return [
    ...(isWorthUndoing(history) ? [] : ['only if it is named']),
    ...workLines(planUndo(history, input), input, scene),
  ];
});

const [HERE, THERE, SAFE] = ['/default', '/work', '/vault/default'].map((root) =>
  withIds(`${root}/projects/app/<a>.jsonl`),
);
const move = (from, to, more) => ({ op: 'move', from, to, ...more });
const copy = (from, to) => ({ op: 'copy', from, to });
const write = (path) => ({ op: 'write', path, digest: 'D' });
const action = (type, steps, more) => ({ action: type, id: 'a', steps, ...more });
const upkeep = (type, steps, more) => ({ action: type, steps, ...more });

const pruned = action('prune', [move(HERE, '/trash/1/0')]);
const handedOff = action('handoff', [copy(HERE, THERE)], { to: 'work' });
const marked = upkeep('mark', [write('/work/.sessionctl.json')], { profile: 'work' });
const protectedByRule = action('protect', [copy(HERE, SAFE)]);
const files = { '/trash/1/0': 'ab' };
const work = { work: {} };

undo(
  'a prune is undone backwards, and its session is then held',
  {
    log: [{ ...pruned, rule: 'old', steps: [write('/trash/1/entry.json'), ...pruned.steps], makes: ['/trash/1'] }],
    files,
  },
  `undo a in default by old 1.1 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   - erase /trash/1/entry.json digest D
   ? idle a
   vacate /trash/1
   holds a`,
);
undo(
  'whatever else returns is held too, the last first',
  {
    log: [
      action('archive', [move(HERE, SAFE)]),
      action('retire', [move(HERE, `${HERE}.bak`)]),
      upkeep('sweep', [write('/trash/1/entry.json'), move('/default/debug/x', '/trash/1/0')]),
    ],
    files,
  },
  `undo in default 1.3 | 2 moved | sweep in run 1
   - move /trash/1/0 → /default/debug/x
   - erase /trash/1/entry.json digest D
   holds /default/debug/x
   undo a in default 1.2 | 2 moved | retire in run 1
   - move /default/app/a.jsonl.bak → /default/app/a.jsonl
   ? idle a
   holds a
   undo a in default 1.1 after #2 | 2 moved | archive in run 1
   - move /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`,
);
undo(
  'a copy goes only if its original holds it, and what it replaced is cut from that',
  {
    log: [
      action('handoff', [
        { op: 'drop', path: THERE, twin: HERE, was: { size: 1 } },
        copy(HERE, THERE),
        { op: 'touch', path: THERE },
      ]),
    ],
  },
  `undo a in default 1.1 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   - copy /default/app/a.jsonl → /work/app/a.jsonl (the first 1)
   ? idle a`,
);
undo(
  'a link is made a link again, and a record is written again',
  {
    log: [
      action('release', [
        { op: 'drop', path: SAFE, twin: HERE, was: { size: 2, linked: true } },
        { op: 'drop', path: `${SAFE}.bak`, twin: `${HERE}.bak` },
        { op: 'erase', path: '/vault/default/archived/a.json', text: 'note' },
      ]),
    ],
  },
  `only if it is named
   undo a in default 1.1 | 2 moved | release in run 1
   - write /vault/default/archived/a.json note
   - copy /default/app/a.jsonl.bak → /vault/default/app/a.jsonl.bak
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl (the first 2)
   ? idle a`,
);
undo(
  'only what was done, and is not undone yet, is undone',
  {
    log: [
      pruned,
      { ...pruned, outcome: 'skipped' },
      { ...pruned, outcome: 'none' },
      { ...pruned, undoes: '0.1' },
      pruned,
    ],
    later: [{ undoes: '1.1' }, { undoes: '1.5', outcome: 'failed' }],
    files,
  },
  `undo a in default 1.5 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a`,
);

const expired = upkeep('expire', [{ op: 'erase', path: '/trash/0' }]);
undo(
  'beside real work, safety copies stay and expiry is not missed',
  { log: [expired, protectedByRule, pruned], files },
  `undo a in default 1.3 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a`,
);
undo(
  'upkeep alone is undone',
  { log: [expired, protectedByRule], sessions: [{ safe: true }] },
  `only if it is named
   undo a in default 1.2 | 2 moved | protect in run 1
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl
   ? idle a
   ! irreversible | 1 action of run 1 cannot be undone: the files were deleted for good.`,
);
undo(
  'an action that deleted anything for good is not undone in part',
  { log: [action('prune', [{ op: 'erase', path: HERE }, move('/default/x', '/trash/1/0')])], files },
  `! irreversible | 1 action of run 1 cannot be undone: the files were deleted for good.`,
);
undo(
  'nor one whose files are not all in the trash',
  { log: [action('prune', [...pruned.steps, move('/default/x', '/trash/1/1')])], files },
  `! conflict | 1 action of run 1 cannot be undone: the files have left the trash, by a restore or for good.`,
);
undo(
  'a session that is in the trash anew is left to a restore',
  {
    log: [pruned, upkeep('sweep', [move('/default/x', '/trash/1/1')])],
    trash: ['a', 'b'].map((id) => ({ id, paths: [`/default/projects/app/<${id}>.jsonl`] })),
    files: { '/trash/run/a/0': 'ab', '/trash/run/b/0': 'ab' },
  },
  `! conflict | 1 action of run 1 cannot be undone: a later run put the session in the trash anew, so use "sessionctl restore".
   ! conflict | 1 action of run 1 cannot be undone: the files have left the trash, by a restore or for good.`,
);
undo(
  'nor one whose files cannot be read',
  {
    log: [action('prune', [...pruned.steps, move('/default/x', '/trash/1/1')])],
    files: { ...files, '/trash/1/1/x': LOCKED },
  },
  `! conflict | 1 action of run 1 cannot be undone: /trash/1/1/x cannot be listed.`,
);
undo(
  'nor one on a disk that is away',
  { log: [protectedByRule], vault: { online: false } },
  `only if it is named
   ! conflict | 1 action of run 1 cannot be undone: the archive is offline.`,
);

const restored = (stamp) =>
  action('restore', [
    move('/trash/1/0', HERE, { stamp }),
    { op: 'erase', path: '/trash/1/entry.json', text: 'manifest' },
  ]);
undo(
  'what was restored goes to the trash anew, though it was touched',
  { log: [restored('1-2-x')], sessions: [{}] },
  `undo a in default 1.1 | 2 moved | restore in run 1
   - trash /default/app/a.jsonl ✓
   ? idle a`,
);
undo(
  'or was logged without a stamp',
  { log: [restored(undefined)], sessions: [{}] },
  `undo a in default 1.1 | 2 moved | restore in run 1
   - trash /default/app/a.jsonl ✓
   ? idle a`,
);
undo(
  'but not after more work in any file of it',
  {
    log: [action('restore', [move('/trash/1/1', '/default/x', { stamp: '1-1-x' }), ...restored('1-2-x').steps])],
    sessions: [{ text: 'abc' }],
    files: { '/default/x': 'x' },
  },
  `! conflict | 1 action of run 1 cannot be undone: the session has changed since it was restored.`,
);
undo(
  'whose counts of files and bytes are not mixed up',
  { log: [restored('11-2-x')], sessions: [{ text: 'x'.repeat(12) }] },
  `! conflict | 1 action of run 1 cannot be undone: the session has changed since it was restored.`,
);
undo(
  'a move back takes newer work along',
  { log: [action('relink', [move('/default/old', HERE, { stamp: '1-1-x' })])], sessions: [{}] },
  `undo a in default 1.1 | 2 moved | relink in run 1
   - move /default/app/a.jsonl → /default/old
   ? idle a`,
);
const fromVault = action('restore', [copy(SAFE, HERE), write('/default/note'), copy('/vault/x', '/default/gone')]);
undo(
  'what was restored from the vault leaves again',
  { log: [fromVault], sessions: [{}], files: { '/default/note': 'n' } },
  `undo a in default 1.1 | 2 moved | restore in run 1
   - drop /default/gone for /vault/x
   - erase /default/note digest D
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl
   ? idle a`,
);
undo(
  'unless it has grown, which its hard link has too',
  { log: [fromVault], sessions: [{ text: 'abc', safe: true }] },
  `! conflict | 1 action of run 1 cannot be undone: the session has changed since it was restored.`,
);
undo(
  'a backup that has grown is left for the executor to compare',
  { log: [handedOff], sessions: [{ profile: 'work', text: 'abc' }] },
  `undo a in default to work 1.1 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a`,
);
undo(
  'the safety copy that a forced handoff dropped is not made from the wrong file',
  {
    log: [action('handoff', [{ op: 'drop', path: SAFE, twin: HERE }, move(HERE, `${HERE}.bak`), copy(THERE, HERE)])],
    later: [protectedByRule],
    sessions: [{ safe: true }],
  },
  `undo a in default 1.1 | 2 moved | handoff in run 1
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2, linked)
   - drop /default/app/a.jsonl for /work/app/a.jsonl
   - move /default/app/a.jsonl.bak → /default/app/a.jsonl
   ? idle a
   vacate /vault/default/app`,
);
undo(
  'what the vault had before stays there',
  { log: [handedOff], sessions: [{ profile: 'work', safe: true }] },
  `undo a in default to work 1.1 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a`,
);
undo(
  'a safety copy that was made since does not outlive its original',
  {
    log: [handedOff],
    later: [action('protect', [copy(THERE, SAFE.replace('default', 'work'))])],
    sessions: [
      { profile: 'work', safe: true },
      { id: 'b', standing: 'archived' },
    ],
  },
  `undo a in default to work 1.1 | 2 moved | handoff in run 1
   - drop /vault/work/app/a.jsonl for /work/app/a.jsonl (2, linked)
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a
   vacate /vault/work/app`,
);
undo(
  'that of a file which is only read stays',
  {
    log: [action('handoff', [{ op: 'drop', path: THERE, twin: HERE }])],
    later: [protectedByRule],
    sessions: [{ safe: true }],
  },
  `undo a in default 1.1 | 2 moved | handoff in run 1
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
undo(
  'so does one that the action itself moved',
  { log: [action('relink', [move('/vault/old', SAFE), move('/default/old', HERE)])], sessions: [{ safe: true }] },
  `undo a in default 1.1 | 2 moved | relink in run 1
   - move /default/app/a.jsonl → /default/old
   - move /vault/default/app/a.jsonl → /vault/old
   ? idle a`,
);

undo(
  'a marker goes after the copies to its profile',
  { log: [marked, handedOff, pruned], profiles: work, files },
  `undo a in default 1.3 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a
   undo a in default to work 1.2 after #1 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a
   undo in work 1.1 after #2 | 2 moved | mark in run 1
   - erase /work/.sessionctl.json digest D`,
);
undo(
  'nothing else waits for those copies',
  { log: [{ ...pruned, profile: 'work' }, handedOff], files },
  `undo a in default to work 1.2 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a
   undo a in work 1.1 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a`,
);
undo('it stays for the copy of a later run', { log: [marked], later: [handedOff, pruned] }, `only if it is named`);
undo(
  'unless that is undone, or went elsewhere',
  { log: [marked], later: [handedOff, { undoes: '2.1' }, { to: 'usb' }] },
  `only if it is named
   undo in work 1.1 | 2 moved | mark in run 1
   - erase /work/.sessionctl.json digest D`,
);
undo(
  'it stays for a copy that cannot be undone',
  {
    log: [marked, action('handoff', [move(THERE, '/trash/1/1')], { to: 'work' }), { ...pruned, profile: 'work' }],
    files,
  },
  `undo a in work 1.3 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a
   ! conflict | 1 action of run 1 cannot be undone: the files have left the trash, by a restore or for good.`,
);
undo("the vault's always stays", { log: [{ ...marked, profile: undefined }] }, `only if it is named`);

const configured = upkeep('configure', [{ op: 'period', path: '/default/settings.json', from: '30', to: '36500' }]);
const cleanup = (days) => ({ default: { cleanup: { days, formerDays: 30 } }, ...work });
undo(
  'what returns to profiles is refreshed when one cleanup is near',
  {
    log: [
      action('archive', [
        { op: 'drop', path: HERE, twin: SAFE },
        move('/work/x', '/trash/1/0'),
        move('/vault/x', '/vault/y'),
        write('/vault/note'),
      ]),
    ],
    sessions: [{ standing: 'archived' }],
    profiles: cleanup(30),
    files,
  },
  `undo a in default 1.1 | 2 moved | archive in run 1
   - erase /vault/note digest D
   - move /vault/y → /vault/x
   - move /trash/1/0 → /work/x
   - copy /vault/default/app/a.jsonl → /default/app/a.jsonl
   - touch /work/x
   - touch /default/app/a.jsonl
   ? idle a
   holds a`,
);
undo(
  'also one that this undo brings back',
  { log: [configured, pruned], profiles: cleanup(36500), files },
  `undo a in default 1.2 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   - touch /default/app/a.jsonl
   ? idle a
   holds a
   undo in default 1.1 | 2 moved | configure in run 1
   - period /default/settings.json 36500 → 30`,
);
undo(
  'one old file in a folder is enough',
  {
    log: [action('archive', [move('/default/tasks/a', '/vault/default/tasks')])],
    sessions: [{ standing: 'archived', mtime: 1, files: { 'tasks/ID/new': 'n' } }],
    files: { '/vault/default/tasks/old': 'o' },
    profiles: cleanup(30),
  },
  `undo a in default 1.1 | 2 moved | archive in run 1
   - move /vault/default/tasks → /default/tasks/a
   - touch /default/tasks/a
   ? idle a
   holds a`,
);
undo(
  'but not one that stays off',
  { log: [pruned], profiles: cleanup(36500), files },
  `undo a in default 1.1 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a`,
);
undo(
  'nor a period that the user has set since',
  { log: [configured, pruned], profiles: cleanup(365), files },
  `undo a in default 1.2 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a
   undo in default 1.1 | 2 moved | configure in run 1
   - period /default/settings.json 36500 → 30`,
);
undo(
  'what never left is not refreshed',
  { log: [action('relink', [move('/default/old', HERE)])], sessions: [{}], profiles: cleanup(30) },
  `undo a in default 1.1 | 2 moved | relink in run 1
   - move /default/app/a.jsonl → /default/old
   ? idle a`,
);

undo(
  'the sessions are counted that a shorter period will delete',
  {
    log: [configured],
    profiles: cleanup(36500),
    sessions: [
      {},
      { id: 'a2' },
      { id: 'b', age: 30 },
      { id: 'c', safe: true },
      { id: 'd', standing: 'archived' },
      { id: 'e', profile: 'work' },
    ],
  },
  `undo in default 1.1 | 2 moved | configure in run 1
   - period /default/settings.json 36500 → 30
   ! settings default | Claude Code's own cleanup in default goes back to 30 days, and will delete 3 sessions when it next runs (the archive has 1 of them). To prevent that, first raise cleanupPeriodDays in /default/settings.json.`,
);

undo(
  'without one that the undo takes away',
  {
    log: [
      configured,
      action('handoff', [{ op: 'drop', path: '/default/projects/app/x', twin: THERE }, copy(THERE, HERE)]),
    ],
    profiles: cleanup(36500),
    sessions: [{}, { id: 'b' }],
    show: [],
  },
  `! settings default | Claude Code's own cleanup in default goes back to 30 days, and will delete 1 session when it next runs, for good. To prevent that, first raise cleanupPeriodDays in /default/settings.json.`,
);

undo(
  'a period that stays as it is needs no warning',
  { log: [pruned], profiles: cleanup(30), sessions: [{ id: 'b' }], files, show: [] },
  '',
);

undo(
  'a pin is undone while its session is open',
  {
    log: [
      action('pin', [write('/state/pins/a.json')]),
      action('unpin', [{ op: 'erase', path: '/state/pins/b.json', text: '{}' }]),
    ],
  },
  `undo a in default 1.2 | 2 moved | unpin in run 1
   - write /state/pins/b.json {}
   undo a in default 1.1 | 2 moved | pin in run 1
   - erase /state/pins/a.json digest D`,
);
undo(
  'prompts that were forgotten cannot come back',
  { log: [upkeep('forget', [{ op: 'forget', path: '/default/history.jsonl' }])] },
  '! irreversible | 1 action of run 1 cannot be undone: the files were deleted for good.',
);

const swept = upkeep('sweep', [
  write('/trash/1/entry.json'),
  move('/default/debug/x', '/trash/1/0'),
  move('/default/debug/y', '/trash/1/1'),
]);
undo(
  'what a deletion for good has left of a sweep comes back',
  { log: [swept], files },
  `undo in default 1.1 | 2 moved | sweep in run 1
   - move /trash/1/0 → /default/debug/x
   - erase /trash/1/entry.json
   holds /default/debug/x`,
);
undo(
  'a sweep of which nothing is left is reported',
  { log: [swept] },
  '! conflict | 1 action of run 1 cannot be undone: the files have left the trash, by a restore or for good.',
);

// Sessions that the client has filed elsewhere since.

const PRUNE_UNDONE = `undo a in default 1.1 | 2 moved | prune in run 1
   - move /trash/1/0 → /default/app/a.jsonl
   ? idle a
   holds a`;
const ELSEWHERE = '! conflict | 1 action of run 1 cannot be undone: the session is now in another project folder.';
const relocated = { project: '/shop', relocations: ['/shop'] };

undo('a session that was moved is not filed twice', { log: [pruned], files, sessions: [relocated] }, ELSEWHERE);
undo(
  'nor one that was started anew elsewhere',
  { log: [pruned], files, sessions: [{ project: '/shop', startedAt: ago(1) }] },
  ELSEWHERE,
);
undo(
  'nor does a copy that was moved in its new profile lose its side files',
  { log: [handedOff], sessions: [{}, { ...relocated, profile: 'work' }] },
  ELSEWHERE,
);
undo(
  'an earlier namesake, another profile, another session and the archive are not in the way',
  {
    log: [pruned],
    files,
    sessions: [
      { project: '/old', startedAt: ago(3) },
      { ...relocated, profile: 'work' },
      { ...relocated, id: 'b' },
      { ...relocated, standing: 'archived' },
    ],
  },
  PRUNE_UNDONE,
);
undo(
  'nor is a move from before the run',
  { log: [handedOff], sessions: [{ profile: 'work', relocations: ['/app'] }] },
  `undo a in default to work 1.1 | 2 moved | handoff in run 1
   - drop /work/app/a.jsonl for /default/app/a.jsonl
   ? idle a`,
);

// Packs.

const [PACK, NOTE] = ['projects/app/<a>.tar.br', 'archived/<a>.pack.json'].map((it) => withIds(`/vault/default/${it}`));
const trees = [{ path: SAFE, name: 'T', role: 'transcript' }];
const archived = action('archive', [move(HERE, SAFE)]);
const packed = action('pack', [
  { op: 'pack', path: PACK, trees: [{ ...trees[0], stamp: 'before' }] },
  { op: 'describe', path: NOTE, pack: PACK },
  { op: 'drop', path: SAFE, twin: `${PACK}/T` },
]);
const unpacked = action('unpack', [
  copy(`${PACK}/T`, SAFE),
  { op: 'erase', path: NOTE, describes: PACK },
  { op: 'unpack', path: PACK, trees },
]);
const inPack = { standing: 'archived', packed: true };
const ARCHIVE_UNDONE = `undo a in default 1.1 | 2 moved | archive in run 1
   - move /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`;

undo(
  'a pack goes once its files are out again, and then they leave the archive',
  { log: [archived, packed], sessions: [inPack] },
  `undo a in default 1.2 | 2 moved | pack in run 1
   - copy /vault/default/app/a.tar.br/T → /vault/default/app/a.jsonl
   - erase /vault/default/archived/a.pack.json describes /vault/default/app/a.tar.br
   - unpack /vault/default/app/a.tar.br
   + transcript /vault/default/app/a.jsonl as T
   ? idle a
   holds a
   ${ARCHIVE_UNDONE.replace(' |', ' after #1 |')}`,
);
undo(
  'what a later run has packed is left to a restore',
  { log: [archived, { ...packed, id: 'b' }], sessions: [inPack], show: [] },
  '! conflict | 1 action of run 1 cannot be undone: a later run has packed the session, so use "sessionctl restore".',
);
undo(
  'also if this run had failed to pack it',
  { log: [archived, { ...packed, outcome: 'failed' }], sessions: [inPack] },
  '! conflict | 1 action of run 1 cannot be undone: a later run has packed the session, so use "sessionctl restore".',
);
undo(
  'the packs of other sessions and profiles are not in the way',
  { log: [archived], sessions: [{ standing: 'archived' }, { ...inPack, id: 'b' }, { ...inPack, profile: 'work' }] },
  ARCHIVE_UNDONE,
);
undo(
  'nor is a pack in the way of what moved none of its files',
  { log: [action('pin', [write('/state/pins/a.json')])], sessions: [inPack] },
  `undo a in default 1.1 | 2 moved | pin in run 1
   - erase /state/pins/a.json digest D`,
);
undo(
  'a session is packed again once what it was unpacked for is undone',
  {
    log: [unpacked, action('restore', [copy(SAFE, HERE)]), upkeep('memory', [copy('/default/m', '/work/m')])],
    profiles: work,
  },
  `undo in default 1.3 | 2 moved | memory in run 1
   - drop /work/m for /default/m
   undo a in default 1.2 | 2 moved | restore in run 1
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl
   ? idle a
   undo a in default 1.1 after #2 | 2 moved | unpack in run 1
   - pack /vault/default/app/a.tar.br
   + transcript /vault/default/app/a.jsonl as T
   - describe /vault/default/archived/a.pack.json pack /vault/default/app/a.tar.br
   - drop /vault/default/app/a.jsonl for /vault/default/app/a.tar.br/T
   ? idle a`,
);
undo(
  'and stays plain if that cannot be undone',
  { log: [unpacked, action('restore', [copy(SAFE, HERE)])], sessions: [{ text: 'abc' }] },
  '! conflict | 1 action of run 1 cannot be undone: the session has changed since it was restored.',
);

// Exports. A file's digest is `#` and the messages that it has.

const exported = (name = 'a.md') => action('export', [{ op: 'write', path: `/notes/${name}`, digest: '#ab' }]);
const notes = (file) => ({ exportFolders: { '/notes': { files: [{ name: 'a.md', ...file }] } } });
const LEFT = 'alone, which changed since or had the only text of a session';

for (const [what, text] of Object.entries({ 'has the same text': 'ab', 'has grown': 'abc' }))
  undo(
    `an export is removed if a copy of its session ${what}`,
    { log: [exported()], sessions: [{ profile: 'work', text: 'a' }, { text }], ...notes() },
    `undo a in default 1.1 | 2 none | export in run 1
     - erase /notes/a.md digest #ab`,
  );
undo(
  'or once its session is back',
  { log: [exported(), pruned], files, ...notes() },
  `${PRUNE_UNDONE.replace('1.1', '1.2')}
   undo a in default 1.1 after #1 | 2 none | export in run 1
   - erase /notes/a.md digest #ab`,
);
for (const [when, scene] of Object.entries({
  'it was edited': { sessions: [{}], ...notes({ edited: true }) },
  'it was written again': { sessions: [{ text: 'abc' }], ...notes({ text: 'abc' }) },
  'its session has lost text': { sessions: [{ text: 'a' }], ...notes() },
  'its session is gone': { sessions: [{ id: 'b' }], ...notes() },
}))
  undo(
    `it stays if ${when}`,
    { log: [exported()], ...scene },
    `undo a in default 1.1 | 0 none | export in run 1
     ! remains | Undo leaves 1 exported file ${LEFT}: /notes/a.md`,
  );
undo(
  'an undo that takes a copy away brings no session back',
  { log: [exported(), handedOff], profiles: work, show: [], ...notes() },
  `! remains | Undo leaves 1 exported file ${LEFT}: /notes/a.md`,
);
for (const [names, listed] of [
  ['123', '/notes/1, /notes/2, /notes/3'],
  ['1234', '/notes/1, /notes/2, /notes/3, …'],
])
  undo(
    `of ${names.length} files that stay, three are named`,
    { log: [...names].map(exported), show: [], ...notes() },
    `! remains | Undo leaves ${names.length} exported files ${LEFT}: ${listed}`,
  );
undo(
  'an export that replaced an earlier one is not taken back',
  { log: [action('export', [{ op: 'erase', path: '/notes/a.md' }, ...exported().steps])], sessions: [{}], ...notes() },
  'only if it is named',
);

test.run();
