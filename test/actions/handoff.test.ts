// Rules that copy and move.
import { test } from 'uvu';
import { FIFO, FOLDER, LINK, LOCKED } from '../support/planning/disk.js';
import { archive, BACKUP, copyTo, moveTo, OLD, old, prune, retain } from '../support/planning/rules.js';
import { outcome, steps } from '../support/planning/table.js';

const profiles = { backup: BACKUP, work: BACKUP };
const copy = copyTo('backup');
const history = (text = 'v') => ({ 'file-history/ID/v1': text });
const task = (text) => ({ 'tasks/ID/1.json': text });
/** One session, and what the backup has of it. */
const beside = (source, target, more) => ({
  profiles,
  rules: { copy },
  sessions: [source, { profile: 'backup', ...target }],
  ...more,
});
const thenPrune = { rules: { copy, old } };
const into = (backup, more) => ({
  profiles: { backup: { ...BACKUP, ...backup } },
  sessions: [{}],
  ...thenPrune,
  ...more,
});

steps(
  'a copy takes every file that has bytes, the transcript last',
  {
    profiles,
    rules: { copy: copyTo('backup', OLD) },
    sessions: [{ files: { ...history(), 'SIDE/pipe': FIFO, 'SIDE/x': 'x' }, safe: { files: { 'SIDE/lost': 'l' } } }],
  },
  `handoff a in default to backup by copy | 5 copied | older than 30d (40d)
   - copy /vault/default/app/a/lost → /backup/app/a/lost
   - copy /default/app/a/x → /backup/app/a/x
   - copy /default/file-history/a/v1 → /backup/file-history/a/v1
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);

steps(
  'a removal waits for the copy, and checks its bytes',
  into({}, { sessions: [{ files: history() }] }),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - copy /default/file-history/a/v1 → /backup/file-history/a/v1
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   prune a in default by old after #1 | 3 trashed | older than 30d (40d)
   - trash /default/app/a.jsonl ✓
   - trash /default/file-history/a ✓
   ? idle a; facts /default/app/a.jsonl; /backup/app/a.jsonl holds /default/app/a.jsonl; /backup/file-history/a/v1 holds /default/file-history/a/v1`,
);
steps(
  'a copy that lags is replaced by what holds it',
  beside({ text: 'abc' }, {}),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - drop /backup/app/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   ? idle a`,
);
steps(
  'one that has bytes of its own goes to the trash',
  beside({ text: 'abc' }, { text: 'a1b' }),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - trash /backup/app/a.jsonl ✓
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   ? idle a`,
);
steps(
  'a missing side file is added to a copy that is further along',
  beside({ files: history() }, { text: 'abc' }),
  `handoff a in default to backup by copy | 1 copied | the rule takes every session
   - copy /default/file-history/a/v1 → /backup/file-history/a/v1`,
);
steps(
  'an earlier copy decides the folder',
  beside({ text: 'abc' }, { folder: 'earlier' }),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - drop /backup/earlier/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /backup/earlier/a.jsonl
   ? idle a`,
);
steps(
  'of two earlier copies, the one in the same folder is meant',
  {
    ...beside(),
    sessions: [{ text: 'abc' }, { profile: 'backup', folder: 'another', age: 1 }, { profile: 'backup' }],
  },
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - drop /backup/app/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   ? idle a`,
);

outcome(
  'a target that holds everything is success',
  beside({}, { text: 'abc' }, thenPrune),
  `default/a prune by old also in backup | older than 30d (40d)
   backup/a keep | no rule selects it
   prune a in default by old`,
);
outcome(
  'so is one that holds it in its archive',
  beside({}, { standing: 'archived' }, thenPrune),
  `default/a prune by old also in backup | older than 30d (40d)
   backup/a keep | no rule selects it
   prune a in default by old`,
);
outcome(
  'seven turns do not contain four others',
  beside({ text: 'abcdefg', files: history() }, { text: 'abxy' }, thenPrune),
  `default/a held (waiting) | it waits for its copy: the copy in backup has work of its own
   backup/a keep | no rule selects it
   ! diverged copy | The rule "copy" keeps both sides of 1 session (aaaaaaaa): the copy in backup has work of its own.`,
);
outcome(
  'a side file that differs keeps the source too',
  beside({ text: 'abc', files: history() }, { files: history('w') }, thenPrune),
  `default/a held (waiting) | it waits for its copy: the copy in backup has work of its own
   backup/a keep | no rule selects it
   handoff a in default to backup by copy
   ! diverged copy | The rule "copy" keeps both sides of 1 session (aaaaaaaa): the copy in backup has work of its own.`,
);
steps(
  'a record of state is replaced by a later one',
  beside({ files: task('2') }, { files: task('1') }),
  `handoff a in default to backup by copy | 1 copied | the rule takes every session
   - trash /backup/tasks/a/1.json ✓
   - copy /default/tasks/a/1.json → /backup/tasks/a/1.json`,
);
outcome(
  'but not by an earlier one',
  beside({ files: task('1') }, { files: task('2'), mtime: 5 }),
  `default/a keep | no rule removes it
   backup/a keep | no rule selects it
   ! diverged copy | The rule "copy" keeps both sides of 1 session (aaaaaaaa): the copy in backup has work of its own.`,
);
outcome(
  'a folder in the place of a file is never replaced',
  into({}, { files: { '/backup/projects/app/<a>.jsonl/x': 'x' } }),
  `default/a held (waiting) | it waits for its copy: the copy in backup has work of its own
   ! diverged copy | The rule "copy" keeps both sides of 1 session (aaaaaaaa): the copy in backup has work of its own.`,
);
outcome(
  'a copy that has vanished is made again',
  beside({}, { standing: 'vanished' }),
  `default/a keep also in backup | no rule removes it
   backup/a keep | no rule selects it
   handoff a in default to backup by copy
   release a in backup after #1`,
);
outcome(
  'but not from less than the vault holds of it',
  beside({}, { standing: 'vanished', text: 'abc' }),
  `default/a keep | no rule removes it
   backup/a keep | no rule selects it
   ! diverged copy | The rule "copy" keeps both sides of 1 session (aaaaaaaa): the archive holds more of the copy in backup, which has vanished.
   ! vanished backup | 1 session went missing from backup, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'a vanished session is copied from the vault',
  into({}, { sessions: [{ standing: 'vanished' }] }),
  `default/a prune by old also in backup | older than 30d (40d)
   handoff a in default to backup by copy
   prune a in default by old after #1`,
);
outcome(
  'its stub is not, so nothing removes it',
  into({}, { sessions: [{ standing: 'vanished', stub: 'x' }] }),
  `default/a held (waiting) | it waits for its copy: its work is split between the archive and a newer transcript
   handoff a in default to backup by copy
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): its work is split between the archive and a newer transcript.
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'an archived copy of the rest is not made again',
  beside({ standing: 'vanished', stub: 'x' }, { standing: 'archived' }),
  `default/a keep | no rule removes it
   backup/a keep | no rule selects it
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): its work is split between the archive and a newer transcript.
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'nor does a move take half of it',
  { profiles, rules: { r: moveTo('work') }, sessions: [{ standing: 'vanished', stub: 'x' }] },
  `default/a held (contested) | its work is split between the archive and a newer transcript, and a move would take only one
   ! vanished default | 1 session went missing from default, whole or in part (aaaaaaaa). The archive has it all: run "sessionctl restore --vanished".`,
);
outcome(
  'an open session is copied',
  into({}, { sessions: [{ running: true }] }),
  `default/a held (running) also in backup | a running client has it open
   handoff a in default to backup by copy`,
);
outcome(
  'but replaces no transcript that may be open too',
  beside({ text: 'abc' }, { running: true }),
  `default/a keep | no rule removes it
   backup/a held (running) | a running client has it open
   ! waiting copy | The rule "copy" has yet to copy 1 session (aaaaaaaa): a running client has the session open.`,
);
outcome(
  'its side files still reach the copy',
  beside({ files: history() }, { running: true }),
  `default/a keep also in backup | no rule removes it
   backup/a held (running) | a running client has it open
   handoff a in default to backup by copy`,
);

outcome(
  'an offline target is waited for',
  into({ availability: 'offline', marker: { recorded: true } }),
  `default/a held (waiting) | it waits for its copy: backup is offline
   ! offline backup | The profile backup (/backup) is offline. What depends on it waits.
   ! waiting copy | The rule "copy" has yet to copy 1 session (aaaaaaaa): backup is offline.`,
);
outcome(
  'so is one that is not known here',
  { sessions: [{}], ...thenPrune },
  `default/a held (waiting) | it waits for its copy: backup is offline
   ! waiting copy | The rule "copy" has yet to copy 1 session (aaaaaaaa): backup is offline.`,
);
outcome(
  'so is a source that cannot be seen',
  into({}, { sessions: [{ standing: 'waiting' }] }),
  `default/a held (waiting) | the profile default cannot be seen
   ! waiting copy | The rule "copy" has yet to copy 1 session (aaaaaaaa): default cannot be seen.`,
);
outcome(
  'a read-only target gets nothing',
  into({ writable: false }),
  `default/a held (waiting) | it waits for its copy: backup is read-only
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): backup is read-only.`,
);
outcome(
  'nothing is copied through a link',
  into({ linked: ['file-history'] }, { sessions: [{ files: history() }] }),
  `default/a held (waiting) | it waits for its copy: the folder in backup is a symbolic link
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): the folder in backup is a symbolic link.`,
);
outcome(
  'what lies behind a link is no copy',
  beside({}, { behindLink: true }, { ...thenPrune, profiles: { backup: { ...BACKUP, linked: ['projects/app'] } } }),
  `default/a held (waiting) | it waits for its copy: the folder in backup is a symbolic link
   backup/a held (unreadable) | its folder is a link that leads out of the profile
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): the folder in backup is a symbolic link.`,
);
outcome(
  "a target that shares the source's projects is refused",
  { profiles: { backup: { primary: 'default' } }, sessions: [{}], ...thenPrune },
  `default/a held (waiting) | it waits for its copy: backup and default share one projects folder
   ! same-store copy | The rule "copy" refuses to hand off 1 session (aaaaaaaa): backup and default share one projects folder.`,
);
outcome(
  'what cannot be read whole is not copied, and one notice covers all',
  into(
    {},
    {
      sessions: [{ id: 1, unreadable: 'EIO' }, ...[2, 3, 4].map((id) => ({ id, files: { 'SIDE/x': LOCKED } }))],
    },
  ),
  `default/1 held (unreadable) | its transcript cannot be read: EIO
   default/2 held (unreadable) | /default/app/2/x cannot be listed
   default/3 held (unreadable) | /default/app/3/x cannot be listed
   default/4 held (unreadable) | /default/app/4/x cannot be listed
   ! not-copied copy | The rule "copy" does not copy 4 sessions (00000001, 00000002, 00000003, …): not all files can be read.`,
);
outcome(
  'each rule and each cause has its own notice',
  {
    profiles: { backup: { ...BACKUP, writable: false }, work: { ...BACKUP, writable: false } },
    rules: { one: copy, two: copyTo('work', { id: 'a' }) },
    sessions: [{}, { id: 'b' }, { id: 'c' }, { id: 'd', unreadable: 'EIO' }],
  },
  `default/a keep | no rule removes it
   default/b keep | no rule removes it
   default/c keep | no rule removes it
   default/d held (unreadable) | its transcript cannot be read: EIO
   ! not-copied one | The rule "one" does not copy 3 sessions (aaaaaaaa, bbbbbbbb, cccccccc): backup is read-only.
   ! not-copied two | The rule "two" does not copy 1 session (aaaaaaaa): work is read-only.
   ! not-copied one | The rule "one" does not copy 1 session (dddddddd): not all files can be read.`,
);

const shortLived = (cleanup, policy) =>
  into(
    { cleanup: { days: 47, ...cleanup } },
    { rules: { copy }, policy, sessions: [{ files: history(), mtime: 40.01 }, { id: 'b' }], show: ['handoff'] },
  );

steps(
  'a copy that the cleanup would take within a week gets a fresh mtime',
  shortLived({}, { builtinCleanup: 'leave' }),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - copy /default/file-history/a/v1 → /backup/file-history/a/v1
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   - touch /backup/app/a.jsonl
   - touch /backup/file-history/a
   handoff b in default to backup by copy | 2 copied | the rule takes every session
   - copy /default/app/b.jsonl → /backup/app/b.jsonl`,
);
steps(
  'so does one in a profile whose settings are read-only',
  { ...shortLived({ obstacle: 'it is read-only' }), sessions: [{ mtime: 50 }] },
  `handoff a in default to backup by copy | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   - touch /backup/app/a.jsonl`,
);
steps(
  'a takeover makes that needless',
  { ...shortLived(), sessions: [{ mtime: 50 }] },
  `handoff a in default to backup by copy | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl`,
);
steps(
  'so do settings that stop the cleanup',
  { ...shortLived({ days: undefined }, { builtinCleanup: 'leave' }), sessions: [{ mtime: 50 }] },
  `handoff a in default to backup by copy | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl`,
);

const eaten = { copy, eat: prune({ profile: 'backup', ...OLD }) };
const touching = {
  profiles: { backup: { ...BACKUP, cleanup: { days: 30 } } },
  policy: { builtinCleanup: 'leave' },
  rules: eaten,
};

outcome(
  'no copy is made that a rule would prune at once',
  into({}, { rules: { ...eaten, old } }),
  `default/a held (waiting) | it waits for its copy: another rule would take the copy out of backup at once
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
outcome(
  'nor one that only its fresh mtime would save',
  { ...touching, sessions: [{}] },
  `default/a keep | no rule removes it
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
outcome(
  'a copy that was there before is held by that mtime',
  beside({ text: 'abc' }, {}, touching),
  `default/a keep also in backup | no rule removes it
   backup/a held (active) | a file of it changed within 1h
   handoff a in default to backup by copy`,
);
outcome(
  'a copy that is pruned is not made again',
  beside({}, {}, { rules: eaten }),
  `default/a keep | no rule removes it
   backup/a prune by eat | in the profile backup, older than 30d (40d)
   prune a in backup by eat
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
outcome(
  'one futile copy stops no other',
  into({}, { rules: eaten, sessions: [{}, { id: 'b', age: 2 }] }),
  `default/a keep | no rule removes it
   default/b keep also in backup | no rule removes it
   handoff b in default to backup by copy
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
steps(
  'a copy to one target does not hide the copy in another',
  beside({ text: 'abc' }, { profile: 'work', folder: 'older' }, { rules: { copy, second: copyTo('work') } }),
  `handoff a in default to backup by copy | 3 copied | the rule takes every session
   - copy /default/app/a.jsonl → /backup/app/a.jsonl
   handoff a in default to work by second | 3 copied | the rule takes every session
   - drop /work/older/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /work/older/a.jsonl
   ? idle a`,
);
outcome(
  'nor is one made that a rule would move on',
  into({}, { profiles, rules: { copy, on: moveTo('work', { profile: 'backup' }) } }),
  `default/a keep | no rule removes it
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
outcome(
  'nor is a session moved to where it would be pruned',
  into({}, { rules: { ...eaten, copy: moveTo('backup') } }),
  `default/a held (waiting) | it waits for its copy: another rule would take the copy out of backup at once
   ! not-copied copy | The rule "copy" does not copy 1 session (aaaaaaaa): another rule would take the copy out of backup at once.`,
);
outcome(
  'a source goes before the copy that vouches for it',
  beside({}, { age: 35 }, { rules: { ...eaten, old } }),
  `default/a prune by old also in backup | older than 30d (40d)
   backup/a prune by eat | in the profile backup, older than 30d (35d)
   prune a in default by old
   prune a in backup by eat`,
);

steps(
  'a new copy may be archived at once, with what an earlier visit left there',
  {
    profiles,
    rules: { copy, shelve: archive({ profile: 'backup' }) },
    sessions: [{ files: { ...history(), 'SIDE/new': 'n' } }],
    leftovers: [
      '/backup/projects/app/<a>/earlier',
      '/backup/tasks/<a>/1',
      { path: '/backup/session-env/<a>', text: FOLDER },
      '/work/debug/<a>.txt',
    ],
    show: ['archive'],
  },
  `archive a in backup by shelve after #1 | 6 moved | in the profile backup
   - write /vault/backup/archived/a.json {"archivedAt":"2030-06-15T11:00:00.000Z","rule":"shelve"}
   - move /backup/app/a.jsonl → /vault/backup/app/a.jsonl
   - move /backup/app/a → /vault/backup/app/a
   - move /backup/tasks/a → /vault/backup/tasks/a ✓
   - move /backup/file-history/a → /vault/backup/file-history/a
   - move /backup/session-env/a → /vault/backup/session-env/a ✓
   ? idle a
   vacate /backup/app/a /backup/tasks/a /backup/file-history/a /backup/session-env/a`,
);

steps(
  'a new copy gets its safety copy in the same run',
  {
    profiles: { backup: { backup: true } },
    rules: { copy },
    sessions: [{ files: history() }],
    show: ['protect'],
  },
  `protect a in backup after #1 | 3 linked | it is in a backup profile
   - copy by link /backup/file-history/a/v1 → /vault/backup/file-history/a/v1
   - copy by link /backup/app/a.jsonl → /vault/backup/app/a.jsonl`,
);

steps(
  'so does one that is brought up to date',
  beside(
    { text: 'abc' },
    { safe: true, files: history() },
    { profiles: { backup: { backup: true } }, show: ['protect'] },
  ),
  `protect a in backup after #1 | 3 linked | it is in a backup profile
   - drop /vault/backup/app/a.jsonl for /backup/app/a.jsonl (2)
   - copy by link /backup/app/a.jsonl → /vault/backup/app/a.jsonl`,
);

outcome(
  'a copy that is brought up to date takes on the facts of its source',
  beside({ text: 'abc', named: true }, {}, { rules: { copy, named: retain({ profile: 'backup', named: true }) } }),
  `default/a keep also in backup | no rule removes it
   backup/a retain by named | in the profile backup, named
   handoff a in default to backup by copy
   protect a in backup by named after #1`,
);
outcome(
  'one that only gains a side file keeps its own',
  beside(
    { files: history() },
    { text: 'abc', named: true },
    { rules: { copy, named: retain({ profile: 'backup', named: true }) } },
  ),
  `default/a keep also in backup | no rule removes it
   backup/a retain by named | in the profile backup, named
   handoff a in default to backup by copy
   protect a in backup by named after #1`,
);
outcome(
  'a new copy is held while its source is fresh',
  into({}, { sessions: [{ mtime: 0 }], rules: { copy, shelve: archive({ profile: 'backup' }) } }),
  `default/a held (active) also in backup | a file of it changed within 1h
   handoff a in default to backup by copy`,
);
outcome(
  'the copy of a session behind a link is an ordinary one',
  into({}, { sessions: [{ behindLink: true }], rules: { copy, shelve: archive({ profile: 'backup' }) } }),
  `default/a held (unreadable) also in backup | its folder is a link that leads out of the profile
   handoff a in default to backup by copy
   archive a in backup by shelve after #1`,
);

steps(
  'a move is a copy, and then a removal',
  { profiles, rules: { r: moveTo('work') }, sessions: [{}] },
  `handoff a in default to work by r | 2 copied | the rule takes every session
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   retire a in default to work by r after #1 | 2 trashed | the rule takes every session
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl; /work/app/a.jsonl holds /default/app/a.jsonl`,
);
outcome(
  'a move runs beside copies',
  { profiles, rules: { a: copy, b: moveTo('work'), c: moveTo('work') }, sessions: [{}] },
  `default/a handoff by b also in backup work | the rule takes every session
   handoff a in default to backup by a
   handoff a in default to work by b
   retire a in default to work by b after #1 #2`,
);
outcome(
  'two moves to different places hold the session',
  { profiles, rules: { a: moveTo('backup'), b: moveTo('work') }, sessions: [{}] },
  `default/a held (contested) | rules move it to both backup and work`,
);
outcome(
  'a retained session is copied, but not moved',
  { profiles, rules: { copy, move: moveTo('work'), keep: retain({ profile: 'default' }) }, sessions: [{ safe: true }] },
  `default/a retain by keep also in backup | in the profile default
   handoff a in default to backup by copy`,
);
outcome(
  'a session is moved on in the same run',
  { profiles, rules: { first: moveTo('work'), second: moveTo('backup', { profile: 'work' }) }, sessions: [{}] },
  `default/a handoff by first also in work | the rule takes every session
   handoff a in default to work by first
   handoff a in work to backup by second after #1
   retire a in default to work by first after #1
   retire a in work to backup by second after #1 #2`,
);
outcome(
  'moves in a circle hold the session',
  {
    profiles,
    rules: { there: moveTo('work', { profile: 'backup' }), back: moveTo('backup', { profile: 'work' }), old },
    sessions: [{ profile: 'work' }, {}],
  },
  `work/a held (contested) | rules would move it round in a circle
   default/a prune by old | older than 30d (40d)
   prune a in default by old`,
);
outcome(
  'two sources fill one target in turn',
  {
    profiles: { backup: BACKUP },
    rules: { copy },
    sessions: [
      { files: history() },
      { profile: 'other', text: 'abc', age: 41 },
      { profile: 'third', files: task('1'), age: 42 },
    ],
  },
  `default/a keep also in backup | no rule removes it
   other/a keep also in backup | no rule removes it
   third/a keep also in backup | no rule removes it
   handoff a in default to backup by copy
   handoff a in other to backup by copy after #1
   handoff a in third to backup by copy after #1 #2`,
);
outcome(
  'a copy that has just changed is passed on as it is now',
  {
    profiles,
    rules: { copy, on: copyTo('work', { profile: 'backup' }) },
    sessions: [{ text: 'abc', age: 39 }, { profile: 'backup' }],
  },
  `default/a keep also in backup | no rule removes it
   backup/a keep also in work | no rule removes it
   handoff a in default to backup by copy
   handoff a in backup to work by on after #1`,
);
outcome(
  'a run of a prune rule alone waits for the copy',
  into({}, { options: { only: 'old' } }),
  `default/a held (waiting) | it waits for its copy: the rule "copy" is not being run
   ! waiting copy | The rule "copy" has yet to copy 1 session (aaaaaaaa): the rule "copy" is not being run.`,
);
outcome(
  'a run of a copy rule alone removes nothing, and protects its copies',
  into({ device: 1 }, { options: { only: 'copy' } }),
  `default/a prune by old also in backup | older than 30d (40d)
   handoff a in default to backup by copy
   protect a in backup after #1`,
);

const remembering = (files, more) => ({
  profiles,
  rules: { r: copyTo('backup', undefined, { memory: true }) },
  sessions: [{}, { id: 'b' }],
  files: Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path.replace(/^(\w+)/, '/$1/projects/app/memory'), text]),
  ),
  show: ['memory'],
  ...more,
});
const note = { 'default/a.md': 'a' };

steps(
  'memory is merged once a project, and nothing in the target is lost',
  remembering({
    'default/new.md': 'new',
    'default/same.md': 's',
    'backup/same.md': 's',
    'default/v1.2/both.d.md': 'mine',
    'backup/v1.2/both.d.md': 'theirs',
    'default/v1.2/bare': 'mine',
    'backup/v1.2/bare': 'theirs',
    'default/pipe': FIFO,
    'backup/own.md': 'o',
  }),
  `memory in default to backup by r | 11 copied | the memory of /app
   - copy /default/app/memory/new.md → /backup/app/memory/new.md
   - copy /default/app/memory/v1.2/both.d.md → /backup/app/memory/v1.2/both.d.from-default.md
   - copy /default/app/memory/v1.2/bare → /backup/app/memory/v1.2/bare.from-default`,
);
steps(
  'a file that is beside its namesake already is left, or renewed',
  remembering({
    'default/a.md': 'mine',
    'backup/a.md': 'theirs',
    'backup/a.from-default.md': 'mine',
    'default/b.md': 'mine',
    'backup/b.md': 'theirs',
    'backup/b.from-default.md': 'earlier',
  }),
  `memory in default to backup by r | 4 copied | the memory of /app
   - trash /backup/app/memory/b.from-default.md ✓
   - copy /default/app/memory/b.md → /backup/app/memory/b.from-default.md`,
);
steps(
  'the index gains the lines that it lacks',
  remembering({ 'default/MEMORY.md': '- a\n  - b \n \n- c\n- d', 'backup/MEMORY.md': '- b\n - a' }),
  `memory in default to backup by r | 0 copied | the memory of /app
   - trash /backup/app/memory/MEMORY.md ✓
   - write /backup/app/memory/MEMORY.md - b⏎ - a⏎- c⏎- d confidential`,
);
steps(
  'an empty index gains them all',
  remembering({ 'default/MEMORY.md': '- a\n', 'backup/MEMORY.md': '' }),
  `memory in default to backup by r | 0 copied | the memory of /app
   - trash /backup/app/memory/MEMORY.md ✓
   - write /backup/app/memory/MEMORY.md - a confidential`,
);
steps(
  'an index that has every line is left',
  remembering({ 'default/MEMORY.md': '- a\n', 'backup/MEMORY.md': '- b\n- a\n' }),
  ``,
);
steps(
  'an index that cannot be read is not replaced',
  remembering({ 'default/MEMORY.md': '- a\n', 'backup/MEMORY.md': LOCKED }),
  `memory in default to backup by r | 4 copied | the memory of /app
   - copy /default/app/memory/MEMORY.md → /backup/app/memory/MEMORY.from-default.md`,
);
steps(
  'nor is one merged that cannot be read',
  remembering({ 'default/MEMORY.md': LOCKED, 'backup/MEMORY.md': '- a\n' }),
  `memory in default to backup by r | 0 copied | the memory of /app
   - copy /default/app/memory/MEMORY.md → /backup/app/memory/MEMORY.from-default.md`,
);
steps(
  'what reaches one profile goes on to the next',
  {
    profiles,
    rules: {
      first: { ...copyTo('work', { profile: 'default' }), memory: true },
      second: { ...copyTo('backup', { profile: 'work' }), memory: true },
    },
    sessions: [{}],
    files: { '/default/projects/app/memory/MEMORY.md': '- a\n', '/work/projects/app/memory/MEMORY.md': '- b\n' },
    show: ['memory'],
  },
  `memory in default to work by first | 0 copied | the memory of /app
   - trash /work/app/memory/MEMORY.md ✓
   - write /work/app/memory/MEMORY.md - b⏎- a confidential
   memory in work to backup by second after #3 | 0 copied | the memory of /app
   - write /backup/app/memory/MEMORY.md - b⏎- a confidential`,
);
steps(
  'what a copy adopts on its way through a profile is removed once',
  {
    profiles,
    rules: {
      first: moveTo('work', { profile: 'default' }),
      second: moveTo('backup', { profile: 'work' }),
      last: prune({ profile: 'backup' }),
    },
    sessions: [{}, { profile: 'backup', files: history('x') }],
    options: { allowOverLimit: true },
    leftovers: ['/work/file-history/<a>/v1'],
    show: ['retire', 'prune'],
  },
  `retire a in default to work by first after #1 | 2 trashed | in the profile default
   - trash /default/app/a.jsonl ✓
   ? idle a; facts /default/app/a.jsonl; /work/app/a.jsonl holds /default/app/a.jsonl
   retire a in work to backup by second after #1 | 3 trashed | in the profile work
   - trash /work/app/a.jsonl
   - trash /work/file-history/a ✓
   ? idle a; /backup/app/a.jsonl holds /work/app/a.jsonl; /backup/file-history/a/v1 holds /work/file-history/a/v1
   prune a in backup by last | 3 trashed | in the profile backup
   - trash /backup/app/a.jsonl ✓
   - trash /backup/file-history/a ✓
   ? idle a; facts /backup/app/a.jsonl`,
);
steps(
  'several profiles merge into one index in turn',
  remembering(
    {
      'default/MEMORY.md': '- a\n',
      'other/MEMORY.md': '- b\n',
      'third/MEMORY.md': '- a\n- b\n',
      'fourth/MEMORY.md': '- c\n',
    },
    {
      sessions: ['default', 'other', 'third', 'fourth'].map((profile, at) => ({
        id: at + 1,
        profile,
        project: undefined,
        folder: 'app',
      })),
    },
  ),
  `memory in default to backup by r | 4 copied | the memory of app
   - copy /default/app/memory/MEMORY.md → /backup/app/memory/MEMORY.md
   memory in other to backup by r after #5 | 0 copied | the memory of app
   - trash /backup/app/memory/MEMORY.md
   - write /backup/app/memory/MEMORY.md - a⏎- b confidential
   memory in fourth to backup by r after #5 #6 | 0 copied | the memory of app
   - trash /backup/app/memory/MEMORY.md
   - write /backup/app/memory/MEMORY.md - a⏎- b⏎- c confidential`,
);
steps('a memory folder that is a link is not followed', remembering({ default: LINK }), ``);
steps('memory stays unless the rule asks', remembering(note, { rules: { copy } }), ``);
steps(
  'memory goes with a move',
  remembering(note, { rules: { r: moveTo('backup', undefined, { memory: true }) } }),
  `memory in default to backup by r | 1 copied | the memory of /app
   - copy /default/app/memory/a.md → /backup/app/memory/a.md`,
);
steps(
  'memory waits for a session to arrive',
  remembering(note, { profiles: { backup: { ...BACKUP, writable: false } } }),
  `! not-copied r | The rule "r" does not copy 2 sessions (aaaaaaaa, bbbbbbbb): backup is read-only.`,
);
steps(
  "another rule's setback does not stop it",
  remembering(note, {
    rules: { r: copyTo('backup', undefined, { memory: true }), other: copyTo('away') },
  }),
  `memory in default to backup by r | 1 copied | the memory of /app
   - copy /default/app/memory/a.md → /backup/app/memory/a.md
   ! waiting other | The rule "other" has yet to copy 2 sessions (aaaaaaaa, bbbbbbbb): away is offline.`,
);
steps(
  'memory waits for its own rule to be run',
  remembering(note, {
    rules: { r: copyTo('backup', undefined, { memory: true }), other: retain({ id: 'f' }) },
    sessions: [{}, { profile: 'backup' }],
    options: { only: 'other' },
  }),
  ``,
);

test.run();
