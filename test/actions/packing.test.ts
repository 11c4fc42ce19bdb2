// Packing an archive, and unpacking it for an action that needs its files one by one.
import { test } from 'uvu';
import { FIFO, FOLDER } from '../support/planning/disk.js';
import { archive, BACKUP, OLD, prune, retain } from '../support/planning/rules.js';
import { headLines, outcome, planFor, steps, table } from '../support/planning/table.js';

const actions = table((input, scene) => headLines(planFor(input, scene)));

const packs = (match, more) => archive(match, { compress: true, ...more });
const history = (text = 'v') => ({ 'file-history/ID/v1': text });
const plan = { files: { 'plans/ID.p.md': 'plan' }, slugs: ['p'] };
const shelved = { standing: 'archived' };
const packing = (session, more) => ({ rules: { small: packs({ id: 'a' }) }, sessions: [session], ...more });

const PACK = '/vault/default/app/a.tar.br';
const NOTE = '/vault/default/archived/a.pack.json';
const DESCRIBE = `describe ${NOTE} pack ${PACK}`;
const ARCHIVED = '{"archivedAt":"2030-06-15T11:00:00.000Z","rule":"small"}';

steps(
  'a session is packed where it is, and each file goes only for its twin in the pack',
  packing({ files: { 'SIDE/x': 'x', ...history(), 'SIDE.jsonl.bak': 'a' } }),
  `archive a in default by small | 5 moved | id a
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   + side /default/app/a as projects/app/a ✓
   + keyed /default/file-history/a as file-history/a ✓
   + retired /default/app/a.jsonl.bak as projects/app/a.jsonl.bak ✓
   - ${DESCRIBE}
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /default/app/a for ${PACK}/app/a
   - drop /default/file-history/a for ${PACK}/file-history/a
   - drop /default/app/a.jsonl.bak for ${PACK}/app/a.jsonl.bak
   ? idle a; facts /default/app/a.jsonl
   vacate /default/app/a /default/file-history/a`,
);
steps(
  'its plan and what it borrows stay beside the pack',
  packing({ ...plan, borrows: ['<b>/tool-results/r'] }, { files: { '/default/projects/app/<b>/tool-results/r': 'r' } }),
  `archive a in default by small | 6 moved | id a
   - copy by link /default/app/b/tool-results/r → /vault/default/borrowed/a.b.r
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   - ${DESCRIBE}
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   - move /default/plans/p.md → /vault/default/plans/a.p.md ✓
   ? idle a; facts /default/app/a.jsonl`,
);
steps(
  'an empty folder is packed, and a FIFO is not',
  packing({ files: { 'session-env/ID': FOLDER, 'hooks/ID': FIFO } }),
  `archive a in default by small | 2 moved | id a
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   + keyed /default/session-env/a as session-env/a ✓
   - ${DESCRIBE}
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /default/session-env/a for ${PACK}/session-env/a
   - move /default/hooks/a → /vault/default/hooks/a ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/session-env/a`,
);
steps(
  'its safety copy goes too, and a version stays',
  packing({ text: 'abc', files: history(), safe: { text: 'ab', files: { ...history(), 'versions/ID.1.x': 'x' } } }),
  `archive a in default by small | 4 moved | id a
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   + keyed /default/file-history/a as file-history/a ✓
   - ${DESCRIBE}
   - drop /vault/default/app/a.jsonl for ${PACK}/app/a.jsonl (2)
   - drop /vault/default/file-history/a/v1 for ${PACK}/file-history/a/v1 (1)
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /default/file-history/a for ${PACK}/file-history/a
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a /vault/default/file-history/a`,
);
const needed = [
  { files: { 'SIDE/tool-results/lent': 'lent', 'SIDE/tool-results/own': 'o', 'jobs/aaaaaaaa/state': 'job' } },
  { id: 'b', borrows: ['<a>/tool-results/lent'] },
  { id: 'a2', running: true },
];
steps(
  'what another session needs is packed, and stays in the profile too',
  packing({}, { sessions: needed }),
  `archive a in default by small | 10 moved | id a
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   + side /default/app/a as projects/app/a ✓
   + keyed /default/jobs/aaaaaaaa as jobs/aaaaaaaa ✓
   - ${DESCRIBE}
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /default/app/a/tool-results/own for ${PACK}/app/a/tool-results/own
   ? idle a; facts /default/app/a.jsonl
   vacate /default/app/a /default/app/a/tool-results`,
);
steps(
  'the note of a pack that was lost goes to the trash first',
  packing({}, { files: { '/vault/default/archived/<a>.pack.json': 'N' } }),
  `archive a in default by small | 2 moved | id a
   - trash ${NOTE}
   - pack ${PACK}
   + transcript /default/app/a.jsonl as projects/app/a.jsonl ✓
   - ${DESCRIBE}
   - drop /default/app/a.jsonl for ${PACK}/app/a.jsonl
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'with a file that only the vault has, it is archived first and then packed whole',
  packing({ files: { 'SIDE/x': 'x' }, safe: { files: history() } }, { show: ['pack'] }),
  `pack a in default by small after #1 | 4 moved | it is archived, and not packed yet
   - pack ${PACK}
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl
   + side /vault/default/app/a as projects/app/a
   + keyed /vault/default/file-history/a as file-history/a
   - ${DESCRIBE}
   - drop /vault/default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /vault/default/app/a for ${PACK}/app/a
   - drop /vault/default/file-history/a for ${PACK}/file-history/a
   - erase /vault/default/archived/a.json ${ARCHIVED}
   vacate /vault/default/app /vault/default/app /vault/default/file-history`,
);
for (const [when, session] of Object.entries({
  'the vault has more of a file': { files: history('v'), safe: { files: history('vw') } },
  'the safety copy has a record that the transcript lacks': { text: 'abc', safe: { text: 'a1b' } },
  'the vault has a note of an earlier archive': { safe: { files: { 'archived/ID.json': 'note' } } },
  'the safety copy is in a former project folder': { safe: { folder: 'former' } },
  'it has vanished': { standing: 'vanished' },
}))
  actions(
    `it is not packed from its profile when ${when}`,
    packing(session),
    `archive a in default by small
     pack a in default by small after #1`,
  );
steps(
  'a pack is made in the project folder that the session has now',
  packing({ safe: { folder: 'former' } }, { show: ['pack'] }),
  `pack a in default by small after #1 | 2 moved | it is archived, and not packed yet
   - pack ${PACK}
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl
   - ${DESCRIBE}
   - drop /vault/default/app/a.jsonl for ${PACK}/app/a.jsonl
   - erase /vault/default/archived/a.json ${ARCHIVED}
   vacate /vault/default/app`,
);
steps(
  'what is archived already is packed, and loses its plain note',
  packing({ ...shelved, files: { ...history(), ...plan.files, 'versions/ID.1.x': 'x', 'borrowed/ID.<b>.r': 'r' } }),
  `pack a in default by small | 3 moved | it is archived, and not packed yet
   - pack ${PACK}
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl ✓
   + keyed /vault/default/file-history/a as file-history/a ✓
   - ${DESCRIBE}
   - drop /vault/default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /vault/default/file-history/a for ${PACK}/file-history/a
   - erase /vault/default/archived/a.json note
   vacate /vault/default/app /vault/default/file-history`,
);

// Which sessions are packed, and by which rule.

const PACKED_BY = (rule) => `pack a in default by ${rule}`;
for (const [when, scene] of Object.entries({
  'it is packed already': packing({ ...shelved, packed: true }),
  'the client has started a stub': packing({ ...shelved, stub: 'x' }),
  'its transcript was overwritten': packing({ ...shelved, overwritten: { ino: 1, size: 9 } }),
  'its transcript cannot be read': packing({ ...shelved, unreadable: 'EIO' }),
  'a client has it open': packing({ ...shelved, running: true }),
  'the archive is offline': packing(shelved, { vault: { online: false } }),
  'a file is in the place of its pack': packing(shelved, { files: { '/vault/default/projects/app/<a>.tar.br': '?' } }),
  'its profile has another transcript with its id': packing(shelved, {
    sessions: [shelved, { folder: 'other', age: 1 }],
    rules: { small: packs(OLD) },
  }),
  'the rule does not compress': packing(shelved, { rules: { plain: archive() } }),
  'the rule does not match it': packing(shelved, { rules: { small: packs({ id: 'b' }) } }),
  'the rule excepts it': packing(shelved, { rules: { small: packs(OLD, { except: [{ id: 'b' }, { id: 'a' }] }) } }),
  'an exception may fit it': packing(
    { ...shelved, project: undefined },
    { rules: { small: packs(OLD, { except: { project: '/app' } }) } },
  ),
  'it is in a backup that the rule does not name': packing(
    { ...shelved, profile: 'far' },
    { profiles: { far: BACKUP } },
  ),
  'another rule is being run': packing(shelved, {
    rules: { small: packs(), other: prune({ id: 'b' }) },
    options: { only: 'other' },
  }),
}))
  actions(`an archived session is left as it is when ${when}`, scene, '');
actions(
  'a safety copy is not packed',
  { rules: { keep: retain(), small: packs() }, sessions: [{ standing: 'vanished' }] },
  '',
);
actions(
  'nothing replaces a file in the place of the pack, so the archive is plain',
  packing({}, { files: { '/vault/default/projects/app/<a>.tar.br': '?' } }),
  'archive a in default by small',
);
actions(
  'one alternative is enough, and a copy in another profile is no obstacle',
  {
    rules: { small: packs([{ id: 'b' }, OLD], { except: { id: 'c' } }) },
    sessions: [shelved, { profile: 'work', age: 1 }],
  },
  PACKED_BY('small'),
);
actions(
  'a budget does not keep the archive plain',
  { rules: { small: packs(undefined, { maxCount: 5, per: 'all' }) }, sessions: [shelved] },
  PACKED_BY('small'),
);
actions(
  'of two rules that pack, the one that is being run is credited',
  { rules: { first: packs(), second: packs() }, sessions: [shelved], options: { only: 'second' } },
  PACKED_BY('second'),
);
actions(
  'else the one that archives it',
  {
    rules: { first: packs(undefined, { maxCount: 5, per: 'all' }), second: packs() },
    sessions: [{ standing: 'vanished' }],
  },
  `archive a in default by second
   pack a in default by second after #1`,
);
actions(
  'a rule packs what it archives for not being archived',
  { rules: { small: packs({ archived: false }) }, sessions: [{ standing: 'vanished' }] },
  `archive a in default by small
   pack a in default by small after #1`,
);

// The note.

const noted = (packed, more) => ({ sessions: [{ ...shelved, packed }], ...more });
steps(
  'a lost note is written again',
  noted({ note: false }),
  `describe a in default | 0 none | the note of its pack is lost or damaged
   - ${DESCRIBE}`,
);
steps(
  'a note that does not fit makes way for a new one',
  noted({ fitsNote: false }),
  `describe a in default | 0 none | the note of its pack is lost or damaged
   - erase ${NOTE} describes ${PACK}
   - ${DESCRIBE}`,
);
actions(
  'the note of a damaged pack stays, as it alone says what was in it',
  noted({ fitsNote: false, isDamaged: true }),
  '',
);
actions(
  'a run of one rule writes no note',
  noted({ note: false }, { rules: { other: prune({ id: 'b' }) }, options: { only: 'other' } }),
  '',
);

// Unpacking.

const stubbed = (session, more) => ({
  rules: { keep: retain() },
  sessions: [{ ...shelved, packed: true, stub: 'x', ...session }],
  show: ['unpack'],
  ...more,
});
steps(
  'a pack is unpacked for an action on its files, and goes only when all of it is out',
  stubbed({ files: history(), packed: { beside: plan.files } }),
  `unpack a in default | 3 copied | its files are needed one by one
   - write /vault/default/archived/a.json {"unpacked":true}
   - copy ${PACK}/app/a.jsonl → /vault/default/app/a.jsonl
   - copy ${PACK}/file-history/a → /vault/default/file-history/a
   - erase ${NOTE} describes ${PACK}
   - unpack ${PACK} ✓
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl
   + keyed /vault/default/file-history/a as file-history/a`,
);
actions(
  'that action waits for it',
  stubbed({ packed: { note: false } }),
  `unpack a in default
   protect a in default by keep after #1`,
);
actions('it stays packed when there is nothing to do', stubbed({}, { rules: {} }), '');
steps(
  'a file in the way stays if it has all, and else goes to the trash',
  stubbed(
    {
      files: { ...history('new'), 'file-history/ID/v2': 'same' },
      packed: { note: false, beside: { ...history('old'), 'file-history/ID/v2': 'same', 'archived/ID.json': 'note' } },
    },
    { vault: { marker: { removable: true, present: true, recorded: true } } },
  ),
  `unpack a in default | 9 copied | its files are needed one by one
   - copy ${PACK}/app/a.jsonl → /vault/default/app/a.jsonl
   - trash /vault/default/file-history/a/v1 ✓
   - copy ${PACK}/file-history/a/v1 → /vault/default/file-history/a/v1
   - unpack ${PACK} ✓
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl
   + keyed /vault/default/file-history/a as file-history/a
   ? exists /vault/.sessionctl.json`,
);
const back = { text: 'abc', files: history(), safe: { text: 'ab', files: history(), packed: true } };
steps(
  'a packed session that is back in its profile is let go without being unpacked',
  { sessions: [back], show: ['release'] },
  `release a in default | 0 none | no rule retains it any longer
   - erase /vault/default/archived/a.pack.json describes /vault/default/app/a.tar.br
   - unpack /vault/default/app/a.tar.br ✓
   + transcript /default/app/a.jsonl as projects/app/a.jsonl
   + keyed /default/file-history/a as file-history/a
   ? exists /default/app/a.jsonl`,
);
steps(
  'or is archived and packed anew, with the work that was done since',
  packing(back, { show: ['archive', 'pack'] }),
  `archive a in default by small after #1 | 4 moved | id a
   - trash /vault/default/app/a.jsonl
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - drop /default/file-history/a/v1 for /vault/default/file-history/a/v1 (1)
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a
   pack a in default by small after #1 #2 | 4 moved | it is archived, and not packed yet
   - pack ${PACK}
   + transcript /vault/default/app/a.jsonl as projects/app/a.jsonl
   + keyed /vault/default/file-history/a as file-history/a
   - ${DESCRIBE}
   - drop /vault/default/app/a.jsonl for ${PACK}/app/a.jsonl
   - drop /vault/default/file-history/a for ${PACK}/file-history/a
   - erase /vault/default/archived/a.json {"unpacked":true}
   vacate /vault/default/app /vault/default/file-history`,
);
steps(
  'a plain note beside the pack is erased once, with its own text',
  {
    sessions: [{ safe: { packed: { beside: { 'archived/ID.json': 'note' } } } }],
    rules: { keep: retain() },
    show: ['protect'],
  },
  `protect a in default by keep after #1 | 0 linked | a retain rule matches it
   - erase /vault/default/archived/a.json note`,
);
steps(
  'what is unpacked in a former project folder follows its session',
  {
    sessions: [{ ...back, text: 'ab', safe: { ...back.safe, folder: 'former' } }],
    rules: { keep: retain() },
    show: ['protect'],
  },
  `protect a in default by keep after #1 | 0 linked | a retain rule matches it
   - move /vault/default/former/a.jsonl → /vault/default/app/a.jsonl
   - erase /vault/default/archived/a.json {"unpacked":true}
   vacate /vault/default/former`,
);
outcome(
  'a safety copy is not let go while a pack lies beside it',
  { sessions: [{ safe: { files: { 'SIDE.tar.br': 'P' } } }] },
  'default/a keep | no rule selects it',
);

// What it frees.

const room = table((input, scene) => {
  const { actions: planned, notices } = planFor(input, scene);
  return [
    ...planned.map(
      ({ type, frees = 'nothing', packsHere }) => `${type} frees ${frees}${packsHere ? ', less a pack' : ''}`,
    ),
    ...notices.flatMap(({ kind, message }) => (kind === 'not-packed' ? message : [])),
  ];
});
const elsewhere = { profiles: { default: { device: 2 } } };
const plainly = { rules: { plain: archive() } };

room(
  'a plain archive on the same disk frees nothing, and the plan says so',
  { rules: { plain: archive(), small: packs({ id: 'c' }) }, sessions: [{}, { id: 'b', text: 'abc' }, { id: 'c' }] },
  `archive frees nothing
   archive frees nothing
   archive frees 2, less a pack
   Archiving 2 sessions, 5 B, frees nothing: the archive is on the same disk. With "compress: true", the rule would pack them to about a sixth.`,
);
room(
  'a rule that compresses gets no advice to compress',
  packing({ standing: 'vanished', stub: 'x' }, { rules: { small: packs(), plain: archive({ id: 'b' }) } }),
  'archive frees nothing',
);
room('on another disk, a plain archive frees all', packing(plan, { ...plainly, ...elsewhere }), 'archive frees 6');
room('so does a packed one', packing(plan, elsewhere), 'archive frees 6');
room('on the same disk, only what is packed is freed', packing(plan), 'archive frees 2, less a pack');
room('what stays for another session is not', packing({}, { sessions: needed }), 'archive frees 3, less a pack');
room('packing the archive frees its plain files', packing(shelved), 'pack frees 2, less a pack');
room(
  'what has left its disk is not counted again when it is packed',
  packing({ safe: { files: history() } }, elsewhere),
  `archive frees 2
   pack frees nothing`,
);

test.run();
