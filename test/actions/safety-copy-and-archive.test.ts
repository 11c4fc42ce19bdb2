// Safety copies, the archive, and the markers that they depend on.
import { test } from 'uvu';
import { FIFO, LINK } from '../support/planning/disk.js';
import { archive, BACKUP, copyTo, moveTo, OLD, prune, retain } from '../support/planning/rules.js';
import { outcome, steps } from '../support/planning/table.js';

const history = (text = 'v') => ({ 'file-history/ID/v1': text });
const task = (text) => ({ 'tasks/ID/1.json': text });
const retaining = (session, more) => ({ rules: { keep: retain() }, sessions: [session], ...more });
const lapsed = (session, more) => ({ sessions: [session], ...more });
const archiving = (session, more) => ({ rules: { shelve: archive({ id: 'a' }) }, sessions: [session], ...more });
const fork = { borrows: ['<b>/tool-results/r'] };
const lent = { files: { '/default/projects/app/<b>/tool-results/r': 'r' } };

steps(
  'a retained session is linked into the vault, with what it points to',
  retaining({ files: history(), ...fork }, lent),
  `protect a in default by keep | 4 linked | a retain rule matches it
   - copy by link /default/app/b/tool-results/r → /vault/default/borrowed/a.b.r
   - copy by link /default/file-history/a/v1 → /vault/default/file-history/a/v1
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl`,
);
steps(
  'on another disk it is copied',
  retaining({}, { profiles: { default: { device: 2 } } }),
  `protect a in default by keep | 2 copied | a retain rule matches it
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl`,
);
outcome(
  'a held session that a retain rule matches is protected too',
  retaining({ running: true }),
  `default/a held (running) | a running client has it open
   protect a in default by keep`,
);
outcome(
  'a safety copy that is whole needs nothing',
  retaining({ files: history(), safe: true }),
  `default/a retain by keep | the rule takes every session`,
);
steps(
  'a safety copy is replaced by a file that holds all of it',
  retaining({ text: 'abc', safe: { text: 'ab' } }),
  `protect a in default by keep | 3 linked | a retain rule matches it
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2)
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl`,
);
steps(
  'a file that has parted ways with it is kept beside it',
  retaining({ files: history('new'), safe: { files: history('old') } }),
  `protect a in default by keep | 3 linked | a retain rule matches it
   - copy by link /default/file-history/a/v1 → /vault/default/versions/a.2.v1`,
);
steps(
  'of a damaged safety copy only the transcript is replaced, by way of the trash',
  retaining({ files: history('new'), safe: { text: 'ab?', isDamaged: true, files: history('old') } }),
  `protect a in default by keep | 5 linked | a retain rule matches it
   - copy by link /default/file-history/a/v1 → /vault/default/versions/a.2.v1
   - trash /vault/default/app/a.jsonl ✓
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl`,
);
steps(
  'a stub is kept beside the safety copy',
  retaining({ standing: 'vanished', stub: 'x' }),
  `protect a in default by keep | 1 linked | a retain rule matches it
   - copy by link /default/app/a.jsonl → /vault/default/versions/a.2.jsonl
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
steps(
  'a stub that is there already needs nothing',
  retaining({ standing: 'vanished', stub: 'x', files: { 'versions/ID.3.jsonl': 'x' } }),
  `! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
steps(
  'a stub that was rewritten sends its earlier state to the trash',
  retaining({ standing: 'vanished', stub: 'x', files: { 'versions/ID.3.jsonl': 'y' } }),
  `protect a in default by keep | 1 linked | a retain rule matches it
   - trash /vault/default/versions/a.3.jsonl ✓
   - copy by link /default/app/a.jsonl → /vault/default/versions/a.3.jsonl
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
steps(
  'a version gets a name, however long or short its own',
  retaining({
    files: { 'notes/ID': 'new', ['file-history/ID/' + 'x'.repeat(90) + '.txt']: 'new', 'file-history/ID/a.b': 'new' },
    safe: {
      files: { 'notes/ID': 'old', ['file-history/ID/' + 'x'.repeat(90) + '.txt']: 'old', 'file-history/ID/a.b': 'old' },
    },
  }),
  `protect a in default by keep | 9 linked | a retain rule matches it
   - copy by link /default/file-history/a/a.b → /vault/default/versions/a.4.a.b
   - copy by link /default/file-history/a/${'x'.repeat(90)}.txt → /vault/default/versions/a.3.${'x'.repeat(76)}.txt
   - copy by link /default/notes/a → /vault/default/versions/a.2.file`,
);
steps(
  'a session that is back in its profile is no longer archived',
  retaining({ safe: { files: { 'archived/ID.json': 'note' } } }),
  `protect a in default by keep | 0 linked | a retain rule matches it
   - erase /vault/default/archived/a.json note`,
);
steps(
  'a stub does not take it out of the archive',
  retaining({ standing: 'archived', stub: 'x' }),
  `protect a in default by keep | 1 linked | a retain rule matches it
   - copy by link /default/app/a.jsonl → /vault/default/versions/a.3.jsonl`,
);
outcome(
  'a transcript that is a link, or unreadable, is not protected',
  { rules: { keep: retain() }, sessions: [{ text: LINK }, { id: 'b', unreadable: 'EIO' }] },
  `default/a retain by keep | the rule takes every session
   default/b held (unreadable) | its transcript cannot be read: EIO`,
);
outcome(
  'nothing is protected while the vault is offline',
  retaining({}, { vault: { online: false, marker: { recorded: true } } }),
  `default/a retain by keep | the rule takes every session
   ! offline | The archive (/vault) is offline, so nothing is packed or copied there. What depends on it waits.`,
);
steps(
  "a backup is protected on the vault's disk only",
  {
    profiles: { near: { backup: true }, far: BACKUP },
    sessions: [{ profile: 'near' }, { profile: 'far' }],
  },
  `protect a in near | 2 linked | it is in a backup profile
   - copy by link /near/app/a.jsonl → /vault/near/app/a.jsonl`,
);
outcome(
  'a run of one rule protects only for a retain rule',
  {
    rules: { keep: retain(), loser: prune(OLD), other: retain({ id: 'b' }) },
    sessions: [{}, { id: 'b' }],
    options: { only: 'other' },
  },
  `default/a retain by keep | the rule takes every session
   default/b retain by keep | the rule takes every session
   protect b in default by keep`,
);
outcome(
  'and not for a rule that a retain rule beats',
  retaining({}, { rules: { keep: retain(), loser: prune(OLD) }, options: { only: 'loser' } }),
  `default/a retain by keep | the rule takes every session`,
);

outcome(
  'what has vanished is reported by profile, whole or in part',
  {
    rules: { keep: retain() },
    sessions: [
      { standing: 'vanished' },
      { id: 'b', safe: { files: history() } },
      { id: 'c', standing: 'vanished', profile: 'work' },
    ],
  },
  `default/a retain by keep | the rule takes every session
   default/b retain by keep | the rule takes every session
   work/c retain by keep | the rule takes every session
   ! vanished default | 2 sessions went missing from default, whole or in part (aaaaaaaa, bbbbbbbb). The archive has it all: run "sessionctl restore --vanished".
   ! vanished work | 1 session went missing from work, whole or in part (cccccccc). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'a record of state, a retired transcript or a purged session has not vanished',
  {
    rules: { keep: retain() },
    sessions: [
      { safe: { files: { ...task('1'), 'SIDE.jsonl.bak': 'a' } } },
      { id: 'b', standing: 'vanished', purged: true },
    ],
    options: { only: 'keep' },
  },
  `default/a retain by keep | the rule takes every session
   default/b prune | its owner deleted it with "claude purge"`,
);

steps(
  'when protection lapses, the links are dropped',
  lapsed({ files: history(), safe: true }),
  `release a in default | 0 none | no rule retains it any longer
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2, linked)
   - drop /vault/default/file-history/a/v1 for /default/file-history/a/v1 (1, linked)
   ? exists /default/app/a.jsonl
   vacate /vault/default/file-history/a`,
);
steps(
  'what the profile has no twin of goes by way of the trash',
  lapsed({
    text: 'abc',
    files: task('2'),
    safe: { text: 'ab', files: { ...task('1'), 'versions/ID.1.txt': 'x', 'archived/ID.json': 'note' } },
  }),
  `release a in default | 0 none | no rule retains it any longer
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2)
   - trash /vault/default/tasks/a/1.json ✓
   - trash /vault/default/versions/a.1.txt ✓
   - erase /vault/default/archived/a.json note
   ? exists /default/app/a.jsonl
   vacate /vault/default/tasks/a`,
);
steps(
  "a fork's copy of what it points to is dropped too",
  lapsed({ ...fork, safe: { files: { 'borrowed/ID.<b>.r': 'r' } } }, lent),
  `release a in default | 0 none | no rule retains it any longer
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2)
   - drop /vault/default/borrowed/a.b.r for /default/app/b/tool-results/r (1)
   ? exists /default/app/a.jsonl`,
);
outcome(
  'a safety copy stays while it has a file that the profile lost',
  lapsed({ safe: { files: history() } }),
  `default/a keep | no rule selects it
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'or more of a file',
  lapsed({ files: history('v'), safe: { files: history('vw') } }),
  `default/a keep | no rule selects it`,
);
outcome(
  'or while the session is held',
  lapsed({ safe: true, running: true }),
  `default/a held (running) | a running client has it open`,
);
outcome(
  'a last copy is not released',
  lapsed({ standing: 'vanished', stub: 'abc' }),
  `default/a keep | no rule selects it
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);

steps(
  'archiving moves whole items, after its note',
  archiving({ files: history(), ...fork }, lent),
  `archive a in default by shelve | 3 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - copy by link /default/app/b/tool-results/r → /vault/default/borrowed/a.b.r
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - move /default/file-history/a → /vault/default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'what the vault has already is dropped, and the rest moved file by file',
  archiving({
    text: 'abc',
    files: { ...history(), 'file-history/ID/v2': 'w', 'file-history/ID/pipe': FIFO },
    safe: { text: 'ab', files: { ...history(), 'archived/ID.json': 'note' } },
  }),
  `archive a in default by shelve | 5 moved | id a
   - trash /vault/default/app/a.jsonl
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - drop /default/file-history/a/v1 for /vault/default/file-history/a/v1 (1)
   - move /default/file-history/a/v2 → /vault/default/file-history/a/v2 ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'a folder that the vault lacks is moved whole, and a note that is there is not written again',
  archiving({ files: history(), safe: {} }, { files: { '/vault/default/archived/<a>.json': 'note' } }),
  `archive a in default by shelve | 3 moved | id a
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl (2)
   - move /default/file-history/a → /vault/default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'a file that differs from its safety copy takes its place, and that is kept beside it',
  archiving({ files: history('new'), safe: { files: history('old') } }),
  `archive a in default by shelve | 5 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl (2)
   - move /vault/default/file-history/a/v1 → /vault/default/versions/a.4.v1 ✓
   - move /default/file-history/a/v1 → /vault/default/file-history/a/v1 ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'where that has no room, the file is dropped if it is among the versions already',
  archiving({
    files: history('new'),
    safe: { files: { ...history('old'), 'versions/ID.2.v1': 'new', 'versions/ID.4.v1': 'older' } },
  }),
  `archive a in default by shelve | 5 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl (2)
   - drop /default/file-history/a/v1 for /vault/default/versions/a.2.v1 (3)
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'or trashed, if that place is taken too',
  archiving({
    files: history('new'),
    safe: { files: { ...history('old'), 'versions/ID.2.v1': 'other', 'versions/ID.4.v1': 'older' } },
  }),
  `archive a in default by shelve | 5 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl (2)
   - trash /default/file-history/a/v1 ✓
   ? idle a; facts /default/app/a.jsonl
   vacate /default/file-history/a`,
);
steps(
  'a vanished session needs only the note',
  archiving({ standing: 'vanished', stub: 'x' }),
  `archive a in default by shelve | 2 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   ? idle a; facts /vault/default/app/a.jsonl`,
);
steps(
  'what another session needs is linked, and stays',
  archiving(
    {},
    {
      sessions: [
        { files: { 'SIDE/tool-results/lent': 'l', 'SIDE/tool-results/own': 'o', 'jobs/aaaaaaaa/state': 'j' } },
        { id: 'b', borrows: ['<a>/tool-results/lent'] },
        { id: 'a2', running: true },
      ],
    },
  ),
  `archive a in default by shelve | 5 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - copy by link /default/app/a/tool-results/lent → /vault/default/app/a/tool-results/lent
   - move /default/app/a/tool-results/own → /vault/default/app/a/tool-results/own ✓
   - copy by link /default/jobs/aaaaaaaa/state → /vault/default/jobs/aaaaaaaa/state
   ? idle a; facts /default/app/a.jsonl
   vacate /default/app/a /default/app/a/tool-results`,
);
outcome(
  'archiving waits for the vault',
  archiving({}, { vault: { online: false } }),
  `default/a held (waiting) | it waits for the archive, which is offline
   ! offline | The archive (/vault) is offline, so nothing is packed or copied there. If it is new, make the folder first.`,
);
outcome(
  'pruning does not',
  { rules: { r: prune(OLD) }, sessions: [{}], vault: { online: false } },
  `default/a prune by r | older than 30d (40d)
   prune a in default by r
   ! offline | The archive (/vault) is offline, so nothing is packed or copied there. If it is new, make the folder first.`,
);
steps(
  'what would leave the archive at once goes from where it is',
  archiving(
    { safe: { files: history() } },
    {
      rules: { shelve: archive(), drop: prune({ archived: true }) },
    },
  ),
  `prune a in default by drop | 2 trashed | due to be archived
   - trash /default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl ✓
   - trash /vault/default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl`,
);
steps(
  'so does a vanished session',
  archiving({ standing: 'vanished' }, { rules: { shelve: archive(), drop: prune({ archived: true }) } }),
  `prune a in default by drop | 2 trashed | due to be archived
   - trash /vault/default/app/a.jsonl ✓
   ? idle a; facts /vault/default/app/a.jsonl`,
);
steps(
  'or it is moved on, with what only the vault has',
  archiving(
    { safe: { files: history() } },
    {
      profiles: { work: BACKUP },
      rules: { shelve: archive(), on: moveTo('work', { archived: true }) },
    },
  ),
  `handoff a in default to work by on | 3 copied | due to be archived
   - copy /vault/default/file-history/a/v1 → /work/file-history/a/v1
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   retire a in default to work by on after #1 | 2 trashed | due to be archived
   - trash /default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl ✓
   - trash /vault/default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl; /work/app/a.jsonl holds /default/app/a.jsonl; /work/file-history/a/v1 holds /vault/default/file-history/a/v1`,
);

const removable = (more) => ({ marker: { removable: true, ...more } });

steps(
  'a folder that may be unplugged gets a marker, and a record of it',
  {
    profiles: {
      fresh: removable(),
      known: removable({ present: true }),
      settled: removable({ present: true, recorded: true }),
    },
    vault: removable(),
  },
  `mark | 0 none | to tell the vault from an empty mount point
   - write /vault/.sessionctl.json {"backup":false}
   - write /state/marked/vault.json {"folder":"/vault"}
   ? exists /vault
   mark in fresh | 0 none | to tell it from an empty mount point
   - write /fresh/.sessionctl.json {"backup":false}
   - write /state/marked/fresh.json {"folder":"/fresh"}
   ? exists /fresh
   mark in known | 0 none | to tell it from an empty mount point
   - write /state/marked/known.json {"folder":"/known"}
   ? exists /known/.sessionctl.json`,
);
steps(
  'a target is marked as a backup before the first copy',
  {
    profiles: { backup: { exists: false, device: 2 } },
    rules: { copy: copyTo('backup', undefined, { memory: true }) },
    sessions: [{}],
    files: { '/default/projects/app/memory/a.md': 'a' },
  },
  `mark in backup | 0 none | it is a backup, which general rules leave alone
   - write /backup/.sessionctl.json {"backup":true}
   handoff a in default to backup by copy after #1 | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   memory in default to backup by copy after #1 | 1 copied | the memory of /app
   - copy /default/app/memory/a.md → /backup/app/memory/a.md`,
);
steps(
  'a marker is rewritten when its profile becomes a backup',
  {
    profiles: { backup: { ...removable({ present: true, recorded: true }), device: 2 } },
    rules: { copy: copyTo('backup') },
    sessions: [{}],
    files: { '/backup/.sessionctl.json': 'as it was' },
  },
  `mark in backup | 0 none | it is a backup, which general rules leave alone
   - erase /backup/.sessionctl.json as it was
   - write /backup/.sessionctl.json {"backup":true}
   ? exists /backup/.sessionctl.json
   handoff a in default to backup by copy after #1 | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   ? exists /backup/.sessionctl.json`,
);
steps(
  'a profile that is absent, read-only, offline or an alias is not marked',
  {
    profiles: {
      absent: { exists: false },
      locked: { ...removable(), writable: false },
      away: { ...removable(), availability: 'offline' },
      alias: { ...removable(), primary: 'default' },
    },
    rules: { copy: copyTo('absent') },
    vault: { ...removable(), online: false },
  },
  `! offline away | The profile away (/away) is offline. If it is new, make the folder first.
   ! offline | The archive (/vault) is offline, so nothing is packed or copied there. If it is new, make the folder first.`,
);

const unmarked = {
  profiles: { default: { labelled: false }, idle: { labelled: false, ...removable() } },
  vault: removable(),
  rules: { keep: retain({ id: 'a' }), shelve: archive({ id: 'b' }), none: prune({ id: 'f' }) },
  sessions: [{}, { id: 'b' }],
};

steps(
  'the vault is marked and labelled before it is used',
  { ...unmarked, files: { '/vault/default/profile.json': 'damaged' } },
  `mark | 0 none | to tell the vault from an empty mount point
   - write /vault/.sessionctl.json {"backup":false}
   - write /state/marked/vault.json {"folder":"/vault"}
   ? exists /vault
   mark | 0 none | to name the profile default in the vault
   - trash /vault/default/profile.json
   - write /vault/default/profile.json {"path":"/default"}
   ? exists /vault
   mark in idle | 0 none | to tell it from an empty mount point
   - write /idle/.sessionctl.json {"backup":false}
   - write /state/marked/idle.json {"folder":"/idle"}
   ? exists /idle
   protect a in default by keep after #1 #2 | 2 linked | a retain rule matches it
   - copy by link /default/app/a.jsonl → /vault/default/app/a.jsonl
   ? exists /vault
   archive b in default by shelve after #1 #2 | 2 moved | id b
   - write /vault/default/archived/b.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - move /default/app/b.jsonl → /vault/default/app/b.jsonl ✓
   ? idle b; facts /default/app/b.jsonl; exists /vault`,
);
outcome(
  'a run of one rule marks only what it needs',
  { ...unmarked, options: { only: 'keep' } },
  `default/a retain by keep | id a
   default/b archive by shelve | id b
   mark
   mark
   protect a in default by keep after #1 #2`,
);
outcome(
  'which may be nothing',
  { ...unmarked, options: { only: 'none' } },
  `default/a retain by keep | id a
   default/b archive by shelve | id b`,
);

steps(
  'a lost file is not taken for another single file, so its safety copy stays',
  lapsed({ files: { 'notes/ID.md': 'n' }, safe: { files: { 'drafts/ID.md': 'd' } } }),
  `! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
steps(
  'a file that is new is protected even if the transcript starts with its bytes',
  retaining({ files: { 'debug/ID.txt': 'a' }, safe: {} }),
  `protect a in default by keep | 1 linked | a retain rule matches it
   - copy by link /default/debug/a.txt → /vault/default/debug/a.txt`,
);
steps(
  'a session that is back from the archive loses its note as its one new file is protected',
  retaining({ files: history(), safe: { files: { 'archived/ID.json': 'note' } } }),
  `protect a in default by keep | 1 linked | a retain rule matches it
   - copy by link /default/file-history/a/v1 → /vault/default/file-history/a/v1
   - erase /vault/default/archived/a.json note`,
);
outcome(
  'a run of one rule marks no vault that it does not use',
  { rules: { r: prune(OLD) }, sessions: [{}], vault: { marker: { removable: true } }, options: { only: 'r' } },
  `default/a prune by r | older than 30d (40d)
   prune a in default by r`,
);

steps(
  'a file whose place in the vault a folder has taken is archived as a version',
  archiving({ files: { 'notes/ID.md': 'n' } }, { files: { '/vault/default/notes/<a>.md/x': 'x' } }),
  `archive a in default by shelve | 3 moved | id a
   - write /vault/default/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - move /default/app/a.jsonl → /vault/default/app/a.jsonl ✓
   - move /default/notes/a.md → /vault/default/versions/a.2.md ✓
   ? idle a; facts /default/app/a.jsonl`,
);

steps(
  'a version of the transcript with work of its own keeps the safety copy',
  lapsed({ safe: { files: { 'versions/ID.1.jsonl': 'x' } } }),
  '',
);
steps(
  'one that the transcript holds does not, nor does a side file of that kind',
  lapsed({
    files: { 'SIDE/agent.jsonl': 'x' },
    safe: { files: { 'versions/ID.1.jsonl': 'a', 'SIDE/agent.jsonl': 'x' } },
  }),
  `release a in default | 0 none | no rule retains it any longer
   - drop /vault/default/app/a.jsonl for /default/app/a.jsonl (2)
   - trash /vault/default/versions/a.1.jsonl ✓
   - drop /vault/default/app/a/agent.jsonl for /default/app/a/agent.jsonl (1)
   ? exists /default/app/a.jsonl
   vacate /vault/default/app/a`,
);
steps(
  'a former vault with sessions is named',
  { formerVaults: ['/old'] },
  `! remains | The former archive (/old) still holds sessions, which no rule or command sees. Move its content to /vault.`,
);

steps(
  'so is a profile that only the vault knows of',
  { profiles: { lost: { availability: 'unlisted' } } },
  `! offline lost | The profile lost (/lost) is known only from the archive, so no rule retains its new sessions. If it is in use, declare it under "profiles".`,
);

test.run();
