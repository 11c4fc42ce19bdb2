// `sessionctl restore`
import { test } from 'uvu';
import { isSuperseded, restoreFromTrash, restoreFromVault } from '../../../src/planner/commands/restore.js';
import { trashedSessions } from '../../../src/planner/commands/trashed-sessions.js';
import { LOCKED } from '../../support/planning/disk.js';
import { table, workLines } from '../../support/planning/table.js';

const fromVault = table((input, scene) =>
  workLines(restoreFromVault(input.inventory.sessions[0], scene.force ?? false, input), input, scene),
);
const fromTrash = table((input, scene) =>
  workLines(restoreFromTrash(trashedSessions(input.inventory)[0], scene.force ?? false, input), input, scene),
);
const listed = table(({ inventory }) =>
  trashedSessions(inventory).map(
    (it) => `${it.profile}/${it.id} in ${it.transcript.path}${isSuperseded(it, inventory) ? ', superseded' : ''}`,
  ),
);

const vanished = (session, more) => ({ sessions: [{ standing: 'vanished', ...session }], ...more });
const profile = (settings) => ({ profiles: { default: settings } });
const SHORT_PERIOD = { cleanup: { days: 30 } };

fromVault(
  'an archived session is linked back without its note and its old versions',
  { sessions: [{ standing: 'archived', files: { 'SIDE/x': 'x', 'versions/ID.1.x': 'v' } }] },
  `restore a in default | 3 linked | from the archive
   - copy by link /vault/default/app/a/x → /default/app/a/x
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   - erase /vault/default/archived/a.json note
   holds a`,
);
fromVault(
  'a present session gets what it has lost',
  { sessions: [{ safe: { text: 'abc', files: { 'SIDE/x': 'x' } } }] },
  `restore a in default | 1 linked | from the archive
   - copy by link /vault/default/app/a/x → /default/app/a/x
   holds a`,
);
fromVault(
  'a borrowed file returns to where the fork points, and is refreshed alone',
  vanished({ files: { 'borrowed/ID.<b>.r': 'r', 'SIDE/x/y': 'y' } }, profile(SHORT_PERIOD)),
  `restore a in default | 4 linked | from the archive
   - copy by link /vault/default/app/a/x/y → /default/app/a/x/y
   - copy by link /vault/default/borrowed/a.b.r → /default/app/b/tool-results/r
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   - touch /default/app/a.jsonl
   - touch /default/app/b/tool-results/r
   - touch /default/app/a
   - touch /vault/default/app/a/x/y
   - touch /vault/default/borrowed/a.b.r
   - touch /vault/default/app/a.jsonl
   holds a`,
);
fromVault(
  'another disk gets copies, if it is still there',
  vanished({}, profile({ device: 2, marker: { removable: true } })),
  `restore a in default | 2 copied | from the archive
   - copy /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? exists /default
   holds a`,
);
fromVault(
  'a stub with other work is refused',
  vanished({ stub: 'x', files: { 'SIDE/x': 'x' } }),
  `! conflict a | aaaaaaaa is not restored: its profile has a transcript with other work. Pass --force to move that to the trash.`,
);
fromVault(
  'with --force it goes to the trash',
  vanished({ stub: 'x', files: { 'SIDE/x': 'x' } }, { force: true }),
  `restore a in default | 3 linked | from the archive
   - copy by link /vault/default/app/a/x → /default/app/a/x
   - trash /default/app/a.jsonl ✓
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`,
);
fromVault(
  'but not under a running client',
  vanished({ stub: 'x', running: true }, { force: true }),
  `! conflict a | aaaaaaaa is not restored: a running client has it open.`,
);
fromVault(
  'a running client does not mind what is only added',
  vanished({ running: true }),
  `restore a in default | 2 linked | from the archive
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   holds a`,
);
fromVault(
  'a stub that holds nothing more needs no --force',
  vanished({ stub: 'a' }),
  `restore a in default | 2 linked | from the archive
   - drop /default/app/a.jsonl for /vault/default/app/a.jsonl (1)
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`,
);
fromVault(
  'a side file that differs stays, even with --force',
  vanished({ files: { 'SIDE/x': 'x' } }, { files: { '/default/projects/app/<a>/x': 'y' }, force: true }),
  `restore a in default | 2 linked | from the archive
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   holds a`,
);
fromVault(
  'nothing is restored to a profile that is away',
  vanished({}, profile({ availability: 'offline' })),
  `! conflict a | aaaaaaaa is not restored: the profile default (/default) is offline.`,
);
fromVault(
  'nor from a folder that cannot be read',
  vanished({ files: { 'SIDE/x': LOCKED } }),
  `! conflict a | aaaaaaaa is not restored: /vault/default/app/a/x cannot be listed.`,
);

/** The session's id is in use in another project folder. */
const withRival = (rival, more) => ({ sessions: [{ standing: 'vanished' }, { folder: 'new', ...rival }], ...more });
fromVault(
  'a session that was only moved is followed by its safety copy',
  withRival({}, { vault: { marker: { removable: true } } }),
  `restore a in default | 0 none | where it was moved to
   - move /vault/default/app/a.jsonl → /vault/default/new/a.jsonl ✓
   ? exists /vault
   vacate /vault/default/app
   ! remains a | aaaaaaaa was only moved to new, and so is its copy in the archive. If its project moved too: sessionctl relink OLD NEW`,
);
fromVault(
  'which goes if the vault has it there again',
  withRival({ text: 'abc', safe: true }),
  `restore a in default | 0 none | where it was moved to
   - drop /vault/default/app/a.jsonl for /vault/default/new/a.jsonl (2)
   vacate /vault/default/app
   ! remains a | aaaaaaaa was only moved to new, and so is its copy in the archive. If its project moved too: sessionctl relink OLD NEW`,
);
fromVault(
  'a rival with other work is refused',
  withRival({ text: 'x' }),
  `! conflict a | aaaaaaaa is not restored: its profile has a transcript with other work. Pass --force to move that to the trash.`,
);
fromVault(
  'so is one whose safety copy has some',
  withRival({ text: 'a', safe: { text: 'ax' } }),
  `! conflict a | aaaaaaaa is not restored: its profile has a transcript with other work. Pass --force to move that to the trash.`,
);
fromVault(
  'with --force both go to the trash',
  withRival({ text: 'x', safe: true }, { force: true }),
  `restore a in default | 2 linked | from the archive
   - trash /default/new/a.jsonl ✓
   - trash /vault/default/new/a.jsonl ✓
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`,
);
fromVault(
  'a rival that holds less needs no --force',
  withRival({ text: 'a' }),
  `restore a in default | 2 linked | from the archive
   - trash /default/new/a.jsonl ✓
   - copy by link /vault/default/app/a.jsonl → /default/app/a.jsonl
   ? idle a
   holds a`,
);

const TRANSCRIPT = '/default/projects/app/<a>.jsonl';
const SIDE = '/default/projects/app/<a>';
const SAFETY_COPY = '/vault/default/projects/app/<a>.jsonl';
/** A trash entry of `a` with its transcript, and other paths after that. */
const trashed = ({ others = [], entry, files, ...more } = {}) => ({
  trash: [{ id: 'a', paths: [TRANSCRIPT, ...others], ...entry }],
  files: { '/trash/run/a/0': 'ab', '/trash/run/a/entry.json': 'manifest', ...files },
  ...more,
});
const withSide = (files, more) => trashed({ others: [SIDE], files: { '/trash/run/a/1/x': 'x', ...files }, ...more });

fromTrash(
  'the transcript returns last, and the entry goes',
  withSide(),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/1 → /default/app/a ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a/1 /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'a path that has left the entry is passed over',
  trashed({ others: [SIDE] }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'in a folder that was made anew, namesakes stay in the trash with their entry',
  withSide({ '/trash/run/a/1/y': 'y', [`${SIDE}/x`]: 'new' }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/1/y → /default/app/a/y ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   ? idle a
   vacate /trash/run/a/1 /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'without namesakes, all of it returns there',
  withSide({ [`${SIDE}/y`]: 'new' }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/1/x → /default/app/a/x ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a/1 /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'a copy that holds all of it is not replaced',
  trashed({ sessions: [{ text: 'abc' }], force: true }),
  `! conflict a | aaaaaaaa is not restored: default has a newer copy than the trash.`,
);
fromTrash(
  'one with other work is refused',
  trashed({ sessions: [{ text: 'x' }] }),
  `! conflict a | aaaaaaaa is not restored: its profile has a transcript with other work. Pass --force to move that to the trash.`,
);
fromTrash(
  'with --force that goes to the trash',
  trashed({ sessions: [{ text: 'x' }], force: true }),
  `restore a in default | 7 moved | from the trash
   - trash /default/app/a.jsonl ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'one that holds less goes there too, from any folder',
  trashed({ sessions: [{ text: 'a', folder: 'other' }] }),
  `restore a in default | 7 moved | from the trash
   - trash /default/other/a.jsonl ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'its safety copy goes with it, and makes room for the older one',
  trashed({ others: [SAFETY_COPY], files: { '/trash/run/a/1': 'ab' }, sessions: [{ text: 'a', safe: true }] }),
  `restore a in default | 7 moved | from the trash
   - trash /default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl ✓
   - move /trash/run/a/1 → /vault/default/app/a.jsonl ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'side files that are there stay beside what replaces it',
  withSide({ [`${SIDE}/x`]: 'new' }, { sessions: [{ text: 'a' }] }),
  `restore a in default | 7 moved | from the trash
   - trash /default/app/a.jsonl ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   ? idle a
   vacate /trash/run/a/1 /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'other sessions, other profiles and the vault are not in its way',
  trashed({ sessions: [{ id: 'b' }, { profile: 'work' }, { standing: 'archived' }] }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'an open session is left alone',
  trashed({ running: ['a'] }),
  `! conflict a | aaaaaaaa is not restored: a running client has it open.`,
);
fromTrash(
  'an entry that cannot be read stays whole',
  withSide({ '/trash/run/a/1/y': LOCKED, '/trash/run/a/2': 'ab' }, { others: [SIDE, SAFETY_COPY] }),
  `! conflict a | aaaaaaaa is not restored: /trash/run/a/1/y cannot be listed.`,
);
fromTrash(
  'a profile that is away is waited for',
  trashed(profile({ availability: 'offline' })),
  `! conflict a | aaaaaaaa is not restored: the profile default is offline.`,
);
fromTrash(
  'so is the vault',
  trashed({ others: [SAFETY_COPY], vault: { online: false } }),
  `! conflict a | aaaaaaaa is not restored: the archive is offline.`,
);
fromTrash(
  'but not what it has no need of',
  trashed({ vault: { online: false }, profiles: { work: { availability: 'offline' } } }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   ? idle a
   vacate /trash/run/a /trash/run
   holds a`,
);
fromTrash(
  'all that returns to a profile is refreshed when one cleanup is near',
  trashed({
    others: ['/work/file-history/<a>', SAFETY_COPY],
    files: { '/trash/run/a/1': 'h', '/trash/run/a/2': 'ab' },
    profiles: { work: { ...SHORT_PERIOD, marker: { removable: true } } },
  }),
  `restore a in default | 7 moved | from the trash
   - move /trash/run/a/2 → /vault/default/app/a.jsonl ✓
   - move /trash/run/a/1 → /work/file-history/a ✓
   - move /trash/run/a/0 → /default/app/a.jsonl ✓
   - erase /trash/run/a/entry.json manifest
   - touch /work/file-history/a
   - touch /default/app/a.jsonl
   - touch /vault/default/app/a.jsonl
   ? idle a; exists /work
   vacate /trash/run/a /trash/run
   holds a`,
);

listed(
  'what a restore moved out of its way stays away',
  trashed({ entry: { action: 'restore' }, sessions: [{ text: 'x' }] }),
  `default/a in /trash/run/a/0, superseded`,
);
listed('until that place is free', trashed({ entry: { action: 'restore' } }), `default/a in /trash/run/a/0`);
listed(
  'what a rule moved can be restored',
  trashed({ entry: { action: 'retire', rule: 'move' } }),
  `default/a in /trash/run/a/0`,
);
listed('what a person moved is a .bak instead', trashed({ entry: { action: 'retire' } }), '');
listed('a sweep holds no session', trashed({ entry: { id: undefined, name: 'a' } }), '');
listed('nor do side files alone', trashed({ entry: { paths: [SIDE] } }), '');
listed('nor an emptied entry', { trash: [{ id: 'a', paths: [TRANSCRIPT] }] }, '');
listed(
  'of a stub and a safety copy, the larger counts',
  trashed({ others: [SAFETY_COPY], files: { '/trash/run/a/1': 'abc' } }),
  `default/a in /trash/run/a/1`,
);
listed(
  'whichever that is',
  trashed({ others: [SAFETY_COPY], files: { '/trash/run/a/1': 'a' } }),
  `default/a in /trash/run/a/0`,
);
listed(
  'what a handoff replaced belongs to its target',
  trashed({ entry: { paths: ['/work/projects/app/<a>.jsonl'] }, profiles: { work: {} } }),
  `work/a in /trash/run/a/0`,
);
listed(
  'also when its projects/ is elsewhere',
  trashed({ entry: { paths: ['/shared/projects/app/<a>.jsonl'] }, profiles: { work: { primary: 'shared' } } }),
  `shared/a in /trash/run/a/0`,
);

test.run();
