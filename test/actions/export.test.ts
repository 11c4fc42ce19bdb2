// Export rules. A file's digest is `#` and the messages that it has.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { whyNotExported } from '../../src/rules/export.js';
import { judge } from '../../src/rules/judge.js';
import { worldOf } from '../../src/rules/world.js';
import { LOCKED } from '../support/planning/disk.js';
import { archive, BACKUP, copyTo, exportTo, OLD, prune, retain } from '../support/planning/rules.js';
import { ago, idOf, planInputFor } from '../support/planning/scene.js';
import { actionLines, outcome, planFor, table, words } from '../support/planning/table.js';

const NAME = `2030-05-06-${idOf('a')}`;
const FIRST = '/notes/2030-05-06-a.md';
const SECOND = '/notes/2030-05-06-a.2.md';
const notes = exportTo('/notes');
const exporting = (session, folder = {}, more = {}) => ({
  rules: { notes },
  sessions: [session],
  exportFolders: { '/notes': folder },
  ...more,
});

/** The export of the default session, as it was written. */
const written = (more) => ({
  name: `${NAME}.md`,
  profile: 'default',
  updated: new Date(ago(40)).toISOString(),
  turns: 1,
  transcriptBytes: 2,
  ...more,
});
const having = (...files) => ({ files: files.map(written) });
const EARLIER = { updated: new Date(ago(50)).toISOString() };

/** The steps of exports, without their front matter. */
const files = table((input, scene) =>
  planFor(input, scene)
    .actions.filter(({ type }) => type === 'export')
    .flatMap(({ steps }) => steps)
    .map(({ op, path, digest, conversationOf }) =>
      words(op, path, digest, conversationOf && `from ${conversationOf.join(' ')}`),
    ),
);
const HERE = '/default/app/a.jsonl';

function exportOf(session) {
  const scene = exporting(session);
  return planFor(planInputFor(scene), scene).actions[0];
}

test('an export has front matter and a heading, which stay out of the log', () => {
  const { type, rule, reason, bytes, effect, steps } = exportOf({ text: 'abc' });
  assert.equal([type, rule, reason, bytes, effect], ['export', 'notes', 'the rule takes every session', 3, 'copied']);
  assert.is(steps[0].confidential, true);
  assert.equal(steps[0].text.split('\n'), [
    '---',
    `id: "${idOf('a')}"`,
    'profile: "default"',
    'updated: "2030-05-06T11:00:00.000Z"',
    'turns: 1',
    'transcriptBytes: 3',
    'title: "A title"',
    'project: "/app"',
    'branch: "main"',
    '---',
    '',
    '# A title',
    '',
  ]);
});

test('an unknown fact is left out, and the id stands in for a title', () => {
  const { text } = exportOf({ title: undefined, branch: undefined }).steps[0];
  assert.ok(text.endsWith(`transcriptBytes: 2\nproject: "/app"\n---\n\n# ${idOf('a')}\n`), text);
});

test('nothing in the front matter can start markup', () => {
  assert.match(exportOf({ title: '<b> [x] `y`' }).steps[0].text, 'title: "\\u003cb> \\u005bx] \\u0060y\\u0060"\n');
});

files('a file is named by date and id', exporting({}), `write ${FIRST} #ab from ${HERE}`);
files(
  'the archive is exported, with the work that went on in a stub',
  exporting({ standing: 'archived', stub: 'x' }),
  `write ${FIRST} #abx from /vault/default/app/a.jsonl ${HERE}`,
);
files(
  'a copy that the run has yet to make is read at its source',
  exporting(
    {},
    {},
    {
      rules: { notes: exportTo('/notes', { profile: 'far' }), copy: copyTo('far') },
      profiles: { far: BACKUP },
    },
  ),
  `write ${FIRST} #ab from ${HERE}`,
);
files(
  'a transcript that cannot be measured is left for its step to fail on',
  exporting({ text: LOCKED }),
  `write ${FIRST}  from ${HERE}`,
);
files('a file that is up to date is left alone', exporting({}, having({})), '');
files('even if it was edited', exporting({}, having({ edited: true })), '');
files('and the session was only opened since', exporting({ text: 'ab1' }, having({ edited: true })), '');
files('or if it has more than the session', exporting({ text: 'a' }, having(EARLIER)), '');
files('or the same, from another profile', exporting({ text: 'ab1' }, having({ profile: 'work' })), '');
files('or the same, under a name that you gave it', exporting({ text: 'ab1' }, having({ name: `my ${NAME}.md` })), '');
files(
  'a session that has grown is written again under the same name',
  exporting({ text: 'abc', age: 30 }, having({})),
  `erase ${FIRST} #ab
   write ${FIRST} #abc from ${HERE}`,
);
files(
  'so is one that was renamed',
  exporting({ text: 'ab1' }, having({})),
  `erase ${FIRST} #ab
   write ${FIRST} #ab from ${HERE}`,
);
for (const [when, session, file] of [
  ['it has grown, and the file was edited', { text: 'abc' }, { ...EARLIER, edited: true }],
  ['it has a further turn, and the file was edited', { text: 'abc', turns: 2 }, { edited: true }],
  ['the transcript was changed', { text: 'aB' }, EARLIER],
])
  files(
    `a second file is written when ${when}`,
    exporting(session, having(file)),
    `write ${SECOND} #${session.text} from ${HERE}`,
  );
files(
  'and then a third',
  exporting({ text: 'ax' }, having(EARLIER, { ...EARLIER, name: `${NAME}.2.md` })),
  `write /notes/2030-05-06-a.3.md #ax from ${HERE}`,
);
files(
  'a file that you have renamed is never replaced',
  exporting({ text: 'abc' }, having({ name: `my ${NAME}.md` })),
  `write ${FIRST} #abc from ${HERE}`,
);

const copies = (mine, theirs, folder) => exporting({}, folder, { sessions: [mine, { profile: 'work', ...theirs }] });
files(
  'one file serves all the copies that it contains',
  copies({}, { text: 'abc' }),
  `write ${FIRST} #abc from /work/app/a.jsonl`,
);
files(
  'copies that were continued separately get one each',
  copies({ text: 'abcd' }, { text: 'abx' }),
  `write ${FIRST} #abcd from ${HERE}
   write ${SECOND} #abx from /work/app/a.jsonl`,
);
files(
  'only one of them takes over the earlier file',
  copies({ text: 'abcd' }, { text: 'abx' }, having(EARLIER)),
  `erase ${FIRST} #ab
   write ${FIRST} #abcd from ${HERE}
   write ${SECOND} #abx from /work/app/a.jsonl`,
);
files(
  'the file that one copy relies on is not replaced for another',
  copies({ text: 'ab11' }, { text: 'abx' }, having({ transcriptBytes: 4 })),
  `write ${SECOND} #abx from /work/app/a.jsonl`,
);
files(
  'the work in a stub is in no other copy',
  copies({ text: 'abc' }, { standing: 'archived', stub: 'x' }),
  `write ${FIRST} #abc from ${HERE}
   write ${SECOND} #abx from /vault/work/app/a.jsonl /work/app/a.jsonl`,
);
files(
  'each session and each folder gets its own file, once',
  exporting(
    {},
    {},
    { rules: { notes, again: notes, other: exportTo('/other', { id: 'a' }) }, sessions: [{}, { id: 'b' }] },
  ),
  `write ${FIRST} #ab from ${HERE}
   write /other/2030-05-06-a.md #ab from ${HERE}
   write /notes/2030-05-06-b.md #ab from /default/app/b.jsonl`,
);

const EMPTY = { turns: 0, replied: false };
files('an empty session is skipped', exporting(EMPTY), '');
files('and one that its owner purged', exporting({ standing: 'vanished', purged: true }), '');
files(
  'but not an empty one that went on in a stub',
  exporting({ ...EMPTY, standing: 'archived', text: '1', stub: 'x' }),
  `write ${FIRST} #x from /vault/default/app/a.jsonl ${HERE}`,
);
const forGood = prune(OLD, { permanent: true });
const withForGood = (more) => ({ rules: { notes, forGood: { ...forGood, match: { turns: { max: 1 } } }, ...more } });
files(
  'what a permanent rule selects is not exported, even if it is retained',
  exporting({}, {}, withForGood({ keep: retain({ id: 'a' }) })),
  '',
);
files(
  'unless that rule may not remove it',
  exporting({ origin: 'desktop' }, {}, withForGood()),
  `write ${FIRST} #ab from ${HERE}`,
);

const skipped = table((input) => judge(worldOf(input)).map((ruling) => whyNotExported(ruling)));
skipped(
  'each skip has its reason',
  { ...withForGood(), sessions: [{}, { id: 'b', turns: 2, standing: 'vanished', purged: true }] },
  `the permanent rule "forGood" selects it
   its owner deleted it with "claude purge"`,
);
skipped('as has that of an empty session', exporting(EMPTY), 'it is empty');

const withheld = table((input, scene) =>
  planFor(input, scene).notices.flatMap(({ kind, rule, message }) =>
    kind === 'not-copied' ? `${rule}: ${message}` : [],
  ),
);
withheld(
  'the plan names what a permanent rule deletes without an export',
  exporting({}, having({}), {
    ...withForGood({ other: exportTo('/other', { id: 'a' }), old: prune({ id: 'd' }) }),
    sessions: [{}, { id: 'b' }, { id: 'c' }, { id: 'd', turns: 2 }],
  }),
  `other: The rule "other" does not export 1 session (aaaaaaaa) that the permanent rule "forGood" deletes.
   notes: The rule "notes" does not export 2 sessions (bbbbbbbb, cccccccc) that the permanent rule "forGood" deletes.`,
);
withheld(
  'each permanent rule is named with its own sessions',
  exporting(
    {},
    {},
    {
      rules: { notes, one: prune({ id: 'a' }, { permanent: true }), two: prune({ id: 'b' }, { permanent: true }) },
      sessions: [{}, { id: 'b' }],
    },
  ),
  `notes: The rule "notes" does not export 1 session (aaaaaaaa) that the permanent rule "one" deletes.
   notes: The rule "notes" does not export 1 session (bbbbbbbb) that the permanent rule "two" deletes.`,
);
withheld(
  'what is archived instead is not deleted',
  exporting({}, {}, withForGood({ shelve: archive({ id: 'a' }) })),
  '',
);

// An export comes first. Until it has succeeded, the session is not removed.

const pruning = (session, folder, more) => exporting(session, folder, { rules: { notes, old: prune(OLD) }, ...more });
const waits = table((input, scene) =>
  actionLines(planFor(input, scene), input.inventory).flatMap((line) =>
    /^(-|vacate)/.test(line) ? [] : line.split(' |')[0],
  ),
);
const folders = table((input, scene) =>
  planFor(input, scene).decisions.map(({ session, exportedTo }) => words(session.id, ...exportedTo)),
);

waits(
  'the removal of each copy waits for the export that has it',
  pruning({}, {}, { sessions: [{}, { profile: 'work', text: 'a' }, { id: 'b', ...EMPTY }] }),
  `export a in default by notes
   prune a in default by old after #1
   ? idle a; facts ${HERE}
   prune a in work by old after #1
   ? idle a; facts /work/app/a.jsonl
   prune b in default by old
   ? idle b; facts /default/app/b.jsonl`,
);
waits(
  'an earlier export must still be there',
  pruning({}, having({})),
  `prune a in default by old
   ? idle a; facts ${HERE}; exists ${FIRST}`,
);
waits(
  'a folder that may be unplugged is marked first, once',
  exporting({}, { marker: { removable: true } }, { sessions: [{}, { profile: 'work' }, { id: 'b' }] }),
  `mark
   ? exists /notes
   export a in default by notes after #1
   ? exists /notes
   export b in default by notes after #1
   ? exists /notes`,
);
waits(
  'a new folder need not exist',
  exporting({}, { exists: false, marker: { removable: true } }),
  `mark
   export a in default by notes after #1`,
);

const AWAY = { online: false, marker: { recorded: true } };
const OFFLINE =
  '! offline | The export folder /notes is offline. What depends on it waits. If you deleted it, start it again with: mkdir -p /notes && touch /notes/.sessionctl.json';
outcome(
  'a folder that is away holds the removal',
  pruning({}, AWAY),
  `default/a held (waiting) | it waits for its export: /notes is offline
   ! waiting notes | The rule "notes" has yet to export 1 session (aaaaaaaa): /notes is offline.
   ${OFFLINE}`,
);
outcome(
  'so does one that is read-only',
  pruning({}, { writable: false }),
  `default/a held (waiting) | it waits for its export: /notes is read-only
   ! not-copied notes | The rule "notes" does not export 1 session (aaaaaaaa): /notes is read-only.`,
);
outcome(
  'unless it has the session already',
  pruning({}, { writable: false, ...having({}) }),
  `default/a prune by old | older than 30d (40d)
   prune a in default by old`,
);
outcome(
  'so does a run without the export rule',
  pruning({}, {}, { options: { only: 'old' } }),
  `default/a held (waiting) | it waits for its export: the rule "notes" is not being run
   ! waiting notes | The rule "notes" has yet to export 1 session (aaaaaaaa): the rule "notes" is not being run.`,
);
outcome(
  'an unreadable transcript is reported, and not taken for an empty one',
  exporting({ ...EMPTY, unreadable: 'EIO' }),
  `default/a held (unreadable) | its transcript cannot be read: EIO
   ! not-copied notes | The rule "notes" does not export 1 session (aaaaaaaa): the transcript cannot be read.`,
);
outcome(
  'a folder that was never seen has to be made',
  exporting({}, { online: false }, { sessions: [] }),
  '! offline | The export folder /notes is offline. If it is new, make the folder first.',
);
outcome(
  'one that the system refuses is not taken for deleted',
  exporting({}, { online: false, marker: { recorded: true, denial: 'EACCES' } }, { sessions: [] }),
  "! offline | The export folder /notes is offline: access is denied (EACCES). Check the folder's owner and mode.",
);

const twoFolders = exporting({}, AWAY, {
  rules: { notes, other: exportTo('/other', { id: 'a' }) },
  sessions: [{}, { id: 'b' }],
});
files('another folder is written meanwhile', twoFolders, `write /other/2030-05-06-a.md #ab from ${HERE}`);
folders(
  'and alone is said to have the session',
  twoFolders,
  `a /other
   b`,
);
folders("a policy's tests have no folders, and every export counts", { rules: { notes }, sessions: [{}] }, 'a /notes');
folders(
  'an export follows a session through a change of project',
  {
    rules: { notes: exportTo('/notes', { project: '/former' }, { except: { project: '/private' } }) },
    sessions: [
      { formerProjects: ['/former'] },
      { id: 'b', formerProjects: ['/other'] },
      { id: 'c', formerProjects: ['/former', '/private'] },
    ],
  },
  `a /notes
   b
   c`,
);

test.run();
