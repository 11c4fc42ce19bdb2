// What a deletion for good leaves: "What stays, and is named" in docs/deleting.md.
import { test } from 'uvu';
import { leftoverTable, workFor } from '../support/planning/deleting.js';
import { FOLDER, LINK, LOCKED } from '../support/planning/disk.js';
import { OLD, prune } from '../support/planning/rules.js';
import { ago, DAY } from '../support/planning/scene.js';
import { noticeLines } from '../support/planning/table.js';

const LAST_WORD =
  'Files are unlinked, not wiped, and other backup programs keep their copies. Rotate any secret that a session saw.';
const WHILE_A_COPY = 'While a copy remains, so do its lines in history.jsonl, its pastes and its temp folder.';

/** Unless a scene says otherwise, it has the session `a`, and `clear` deletes it. */
const withDefaults = (row) => (name, scene, expected) => row(name, { sessions: [{}], ...scene }, expected);
const notices = withDefaults(leftoverTable((input, scene) => noticeLines(workFor(input, scene))));
const named = withDefaults(
  leftoverTable((input, scene) =>
    workFor(input, scene).notices.flatMap(({ kind, message }) =>
      kind === 'remains' && message !== LAST_WORD ? message : [],
    ),
  ),
);
const gone = prune(OLD, { permanent: true });
const offline = { availability: 'offline' };
const hidden = { work: { blindSpots: ['/work/locked'] } };
const BLIND = 'A copy may be in /work/locked, which cannot be read.';
const project = { clear: '/app' };

for (const [what, scene] of Object.entries({
  'a session': {
    sessions: [{ files: { 'SIDE/r': 'r' }, safe: true }, { id: 'b' }],
    typed: ['a'],
    leftovers: ['/default/tasks/<b>/1'],
  },
  "a project's old lines": { ...project, sessions: [], typed: [{}] },
  "a project's old traces": { ...project, sessions: [], leftovers: ['/default/projects/app/<b>/r'] },
  "a project's session and old traces": { ...project, leftovers: ['/default/projects/app/<b>/r'] },
}))
  notices(`the deletion of ${what} ends with the advice to rotate secrets`, scene, `! remains | ${LAST_WORD}`);
notices('it is not given if nothing goes', { ...project, sessions: [] }, '');
notices(
  'nor if a wrong clock sends all to the trash, which is said instead',
  { clockJumpedAt: ago(1), request: { picked: false } },
  '! clock | The clock has leapt ahead since the last run. Until the trash time has passed, nothing is deleted for good.',
);
notices(
  'an ordinary removal has no word about the clock',
  { clockJumpedAt: ago(1), request: { permanent: false } },
  '',
);
notices('what a person picked goes whatever the clock', { clockJumpedAt: ago(1) }, `! remains | ${LAST_WORD}`);

// Copies

named(
  'a copy in another profile or the archive',
  {
    sessions: [
      {},
      { id: 'b' },
      { profile: 'work' },
      { id: 'b', profile: 'work' },
      { profile: 'usb', standing: 'archived' },
    ],
    clear: ['a', 'b'],
    profile: 'default',
  },
  `Copies of 2 sessions (aaaaaaaa, bbbbbbbb) remain in the profile work.
   A copy of aaaaaaaa remains in the archive of usb.
   ${WHILE_A_COPY}`,
);
named(
  'a copy that another rule puts in the trash',
  {
    rules: { gone: prune({ profile: 'default' }, { permanent: true }), old: prune({ profile: 'work' }) },
    sessions: [{}, { profile: 'work' }],
  },
  `A copy of aaaaaaaa remains in the trash.
   ${WHILE_A_COPY}`,
);
notices(
  'a copy in the trash with work of its own',
  { rules: { gone }, sessions: [{ text: 'Ab' }], trash: [{ id: 'a', text: 'Abc' }] },
  `! remains default a | A copy of aaaaaaaa from default has other work, and remains in the trash, with its typed prompts. "sessionctl clear a --permanent" deletes it.
   ! remains | ${LAST_WORD}`,
);
named(
  'a copy in a profile that is not declared, also of an earlier session of the project',
  { ...project, typed: ['b'], undeclared: { '/home/.claude-old': ['a', 'b', 'c'], '/home/.claude-new': ['c'] } },
  'The profile /home/.claude-old is not declared, and keeps a copy of 2 sessions. Add it under "profiles:" in the policy, and delete again.',
);
named(
  'whatever cannot be seen',
  {
    profiles: { usb: offline, former: { availability: 'unlisted' }, ...hidden },
    vault: { online: false },
    formerVaults: ['/old-vault'],
  },
  `The profile usb is offline, and may hold a copy.
   The profile former is not declared, and may hold a copy.
   ${BLIND}
   The archive is offline, and may hold a copy.
   The former archive (/old-vault) may hold a copy.`,
);

// Forks. A capital letter is a message that they share.

const parent = { text: 'Ab' };
named(
  'a fork, in each of its places',
  {
    sessions: [parent, { id: 'b', text: 'Ac' }, { id: 'c', text: 'Bc' }],
    trash: [
      { id: 'b', text: 'Ac' },
      { id: 'a', text: 'A' },
    ],
  },
  'The session bbbbbbbb in the profile default and the trash shares messages by a fork, and remains. "sessionctl clear b --permanent" deletes it.',
);
named(
  'no fork that goes too, or expires in the same run',
  { rules: { gone }, sessions: [parent, { id: 'b', text: 'Ac' }], trash: [{ id: 'c', text: 'Ac', age: 20 }] },
  '',
);
named(
  'no fork while a copy stays anyway, and no copy as a fork',
  { sessions: [parent, { ...parent, profile: 'work' }, { id: 'b', text: 'Ac', profile: 'work' }], profile: 'default' },
  `A copy of aaaaaaaa remains in the profile work.
   ${WHILE_A_COPY}`,
);
named(
  "a fork job's copy of the conversation, and a fork's retired transcript",
  {
    sessions: [
      parent,
      { id: 'b', files: { 'jobs/bbbbbbbb/parent-transcript.jsonl': 'Ab', 'jobs/bbbbbbbb/state.json': 'A' } },
    ],
    leftovers: [
      { path: '/default/jobs/cccccccc/parent-transcript.jsonl', text: 'Ab' },
      { path: '/default/jobs/dddddddd/parent-transcript.jsonl', text: 'Bb' },
      { path: '/default/projects/app/<e>.jsonl.bak', text: 'Ac' },
      { path: '/work/projects/app/<a>.jsonl.bak', text: 'Ab' },
      { path: '/default/tasks/<f>/list.jsonl', text: 'A' },
    ],
    profiles: { work: {} },
  },
  `A copy of the conversation remains in /default/jobs/bbbbbbbb/parent-transcript.jsonl.
   A copy of the conversation remains in /default/jobs/cccccccc/parent-transcript.jsonl.
   A copy of the conversation remains in /default/app/e.jsonl.bak.`,
);

named(
  'a fork of which a copy stays only as that copy',
  {
    sessions: [parent, { id: 'b', text: 'Ac' }, { id: 'b', text: 'Ac', profile: 'work' }],
    clear: ['a', 'b'],
    profile: 'default',
  },
  `A copy of bbbbbbbb remains in the profile work.
   ${WHILE_A_COPY}`,
);
named(
  'a fork once, whatever else it has',
  { sessions: [parent, { id: 'b', text: 'Ac', files: { 'SIDE.jsonl.bak': 'A' } }] },
  'The session bbbbbbbb in the profile default shares messages by a fork, and remains. "sessionctl clear b --permanent" deletes it.',
);

// Plans, whose names have words of the prompt

const planner = (more) => ({ slugs: ['red-fox'], files: { 'plans/ID.red-fox.md': 'plan' }, ...more });
const planInTrash = (id) => ({ id, files: { '/default/plans/red-fox.md': 'plan' } });
named(
  'a plan that another session uses, by its folders alone',
  {
    sessions: [
      planner(),
      planner({ profile: 'work' }),
      planner({ id: 'b', slugs: ['old-owl', 'red-fox'] }),
      planner({ id: 'c', standing: 'archived' }),
      { id: 'd' },
    ],
    trash: [planInTrash('e')],
  },
  'The plan of aaaaaaaa remains in /default/plans and /vault/default/plans and /trash/run/e, since another session uses it.',
);
named('no plan that goes with its trash entry', { sessions: [planner()], trash: [planInTrash('a')] }, '');
named(
  'no plan while a copy stays anyway',
  { sessions: [planner(), planner({ profile: 'work' })], profile: 'default' },
  `A copy of aaaaaaaa remains in the profile work.
   ${WHILE_A_COPY}`,
);

named(
  'the plan of each deleted session',
  { sessions: [planner(), planner({ id: 'b' }), planner({ id: 'c' })], clear: ['a', 'b'] },
  `The plan of aaaaaaaa remains in /default/plans, since another session uses it.
   The plan of bbbbbbbb remains in /default/plans, since another session uses it.`,
);

// Other files

named(
  'a leftover that could not go, once',
  {
    profiles: hidden,
    leftovers: [
      '/work/tasks/<a>/1',
      '/vault/work/tasks/<a>/1',
      '/vault/work/plans/<a>.red-fox.md',
      '/work/tasks/<b>/1',
      '/work/shares/x',
    ],
  },
  `A leftover remains: /work/tasks/a
   A leftover remains: /vault/work/tasks/a
   A leftover remains: /vault/work/plans
   ${BLIND}`,
);
named(
  "the target of a session's link, and only the folder of a plan's",
  {
    sessions: [
      {
        text: LINK,
        slugs: ['red-fox'],
        files: {
          'plans/ID.red-fox.md': LINK,
          'debug/ID.txt': LINK,
          'todos/ID.json': LINK,
          'tasks/ID/1': 't',
          'uploads/ID': FOLDER,
        },
      },
    ],
    targets: {
      '/default/projects/app/<a>.jsonl': '/home/saved.jsonl',
      '/default/plans/red-fox.md': '/home/notes/red-fox.md',
      '/default/debug/<a>.txt': '/default/plans/red-fox.md',
    },
  },
  `A link of aaaaaaaa led to a file that remains: /home/saved.jsonl
   A link of aaaaaaaa led to a file that remains: /home/notes`,
);

const TRANSCRIPT = '/default/projects/app/<a>.jsonl';
const linkedAtHome = { files: { '/home/saved.jsonl': 'ab' }, hardLinks: { '/home/saved.jsonl': TRANSCRIPT } };
named(
  'another hard link to its transcript',
  { ...linkedAtHome, sessions: [{ files: { 'SIDE/r': 'r' } }] },
  'Another hard link keeps the transcript of aaaaaaaa. To look for it: find ~ -inum 1',
);
named(
  'that link once, however many copies share the file',
  {
    ...linkedAtHome,
    sessions: [{}, { profile: 'work' }],
    hardLinks: { ...linkedAtHome.hardLinks, '/work/projects/app/<a>.jsonl': TRANSCRIPT },
  },
  'Another hard link keeps the transcript of aaaaaaaa. To look for it: find ~ -inum 1',
);
named(
  'a hard link to any of its copies',
  {
    ...linkedAtHome,
    sessions: [{}, { profile: 'work' }],
    hardLinks: { '/home/saved.jsonl': '/work/projects/app/<a>.jsonl' },
  },
  'Another hard link keeps the transcript of aaaaaaaa. To look for it: find ~ -inum 2',
);
named(
  'no hard link in the vault or the trash, which goes too',
  { sessions: [{ safe: true }], trash: [{ id: 'a' }], hardLinks: { '/trash/run/a/<a>.jsonl': TRANSCRIPT } },
  '',
);
named(
  'no hard link that is a copy which stays',
  {
    sessions: [{}, { profile: 'work' }],
    profile: 'default',
    hardLinks: { '/work/projects/app/<a>.jsonl': TRANSCRIPT },
  },
  `A copy of aaaaaaaa remains in the profile work.
   ${WHILE_A_COPY}`,
);
named(
  'a file with the id in its name, and those with the id inside',
  {
    files: {
      '/default/notes/about-<a>.md': 'about <a>',
      '/default/notes/on-<a>.md': 'note',
      '/default/notes/about-<b>.md': 'about <b>',
      '/default/projects/app/sessions-index.json': '<a>',
      '/default/projects/shop/sessions-index.json': '<a>',
      '/default/logs/1.log': '<a>',
      '/default/logs/2.log': '<a>',
      '/default/logs/3.log': '<a>',
    },
  },
  `A file that may be your own is named after a deleted session, and remains: /default/notes/about-a.md
   A file that may be your own is named after a deleted session, and remains: /default/notes/on-a.md
   A file mentions a deleted session, and may quote it: /default/app/sessions-index.json
   3 files in /default/logs mention a deleted session, and may quote it.`,
);
named(
  "such files of a cleared project's earlier sessions",
  {
    ...project,
    sessions: [],
    typed: ['b'],
    leftovers: [{ path: '/default/tasks/<b>/1', text: LOCKED }],
    files: { '/default/projects/app/sessions-index.json': '<b>' },
  },
  `A file that may be your own is named after a deleted session, and remains: /default/tasks/b
   A file mentions a deleted session, and may quote it: /default/app/sessions-index.json
   Other files of the project remain in /default/app.`,
);

const memoryIn = (folder) => `The project's memory remains in ${folder}/memory. Read it, and delete what should go.`;
named(
  "the project's memory in each profile, unless it is empty",
  {
    profiles: { work: {}, spare: {} },
    files: {
      '/default/projects/app/memory/MEMORY.md': 'note',
      '/work/projects/app/memory/MEMORY.md': 'note',
      '/spare/projects/app/memory': FOLDER,
      '/default/projects/shop/memory/MEMORY.md': 'note',
    },
  },
  `${memoryIn('/default/app')}
   ${memoryIn('/work/app')}`,
);
named(
  "a cleared project's memory, even if it has no session left",
  { ...project, sessions: [], profiles: { work: {} }, files: { '/default/projects/app/memory/MEMORY.md': 'note' } },
  memoryIn('/default/app'),
);
named(
  "after a whole project, other files in its folders under projects/, the temp root and the client's logs",
  {
    ...project,
    profiles: { work: {}, usb: offline },
    files: Object.fromEntries(
      ['/default/projects', '/usb/projects', '/tmp', '/logs'].map((root) => [`${root}/app/memory.txt`, 'x']),
    ),
  },
  `Other files of the project remain in /default/app.
   Other files of the project remain in /tmp/app.
   Other files of the project remain in /logs/app.
   The profile usb is offline, and may hold a copy.`,
);
named(
  'after a whole project, the sessions of its worktrees and subfolders',
  {
    ...project,
    sessions: [
      {},
      { id: 'b', project: '/app/docs' },
      { id: 'c', project: '/app/docs' },
      { id: 'd', project: '/fix', otherPaths: ['/app'] },
      { id: 'e', project: '/apple' },
      { id: 'f', project: undefined },
      { id: 1, profile: 'work' },
    ],
    profile: 'default',
  },
  `A worktree, subfolder or other name of this project keeps 2 sessions (bbbbbbbb, cccccccc): /app/docs
   A worktree, subfolder or other name of this project keeps 1 session (dddddddd): /fix`,
);

// Exports

named(
  'its exports, ready for a shell',
  { sessions: [{}, { profile: 'work' }], exported: { '/my notes': ['a', 'b', 'a'], '/other': ['b'] } },
  `The text stays in 2 exported files, which only you remove: '/my notes/1.md', '/my notes/3.md'.`,
);
const tenFiles = Array.from({ length: 10 }, (_, at) => `/notes/${at + 1}.md`).join(', ');
named(
  'ten exports by name',
  { exported: { '/notes': Array(10).fill('a') } },
  `The text stays in 10 exported files, which only you remove: ${tenFiles}.`,
);
named(
  "the number of further exports, also of a project's earlier sessions",
  { ...project, typed: ['b'], exported: { '/notes': [...Array(10).fill('a'), 'b', 'b'] } },
  `The text stays in 12 exported files, which only you remove: ${tenFiles}, and 2 more there, each named by its id.`,
);
const exportsAway = { exported: { '/usb/notes': 'offline', '/usb/new': 'never made' } };
named(
  'an export folder that is offline, if it was ever written to',
  exportsAway,
  'The export folder /usb/notes is offline, and may hold the text of what is deleted.',
);
named('no export folder if no session goes', { ...exportsAway, ...project, sessions: [] }, '');

// The prompt history

named(
  'a history that cannot be edited, if it has lines of the session or cannot be read at all',
  {
    profiles: { work: {}, spare: {} },
    typed: ['a', { id: 'b', profile: 'spare' }],
    histories: { default: { obstacle: 'EROFS' }, work: { obstacle: 'EACCES' }, spare: { obstacle: 'EROFS' } },
  },
  `What was typed remains in /default/history.jsonl, which cannot be edited (EROFS).
   What was typed remains in /work/history.jsonl, which cannot be edited (EACCES).`,
);
named(
  'a line of it that does not parse',
  { profiles: { work: {} }, histories: { default: { damaged: ['b', 'a'] }, work: { damaged: ['b'] } } },
  'A damaged line of a deleted session remains in /default/history.jsonl.',
);
named(
  'another hard link to a history that is edited',
  {
    profiles: { work: {} },
    typed: ['a'],
    histories: { default: { isLinkedElsewhere: true }, work: { isLinkedElsewhere: true } },
  },
  'The old lines remain under another hard link to /default/history.jsonl.',
);
named(
  'the lines of older clients in its project or its worktree',
  { sessions: [{ cwd: '/app/fix' }], typed: [{}, { project: '/app/fix' }, { project: '/shop' }, 'b'] },
  'Older clients left 2 prompts of the same project in /default/history.jsonl, with no session id. Such lines go with the whole project, or by a rule with "what: history".',
);
named('none of those once the whole project goes', { ...project, typed: [{}] }, '');
named(
  'a paste that another session uses, if it is still there',
  {
    typed: [
      { id: 'a', pastes: [1, 2, 3] },
      { id: 'b', pastes: [1, 3] },
    ],
    files: { '/default/paste-cache/1.txt': 'one', '/default/paste-cache/2.txt': 'two' },
  },
  'Another session pasted the same text, which remains in /default/paste-cache/1.txt.',
);
named(
  'after a whole project, the lines of a session that is open and has no transcript yet',
  { ...project, running: ['b', 'c'], typed: ['a', 'b', 'b', { id: 'c', project: '/app/docs' }] },
  'The history keeps 2 prompts of this project, from sessions that stay: bbbbbbbb',
);
named(
  'after a whole project, the earlier lines of its subfolders and former paths',
  {
    ...project,
    sessions: [{ otherPaths: ['/former'] }],
    typed: [{ id: 'b', project: '/app/docs' }, { project: '/former' }, { id: 'c', project: '/apple' }],
  },
  'The history keeps 2 earlier prompts from worktrees, subfolders or other names of this project: /app/docs, /former',
);
for (const [length, end] of [
  [5, ''],
  [6, ', …'],
])
  named(
    `of ${length} such folders, five`,
    { ...project, typed: Array.from({ length }, (_, at) => ({ project: `/app/${at + 1}` })) },
    `The history keeps ${length} earlier prompts from worktrees, subfolders or other names of this project: /app/1, /app/2, /app/3, /app/4, /app/5${end}`,
  );

const traces = (permanent) => ({
  clear: [],
  leftovers: ['/default/tasks/<b>/1'],
  typed: ['a', 'b', 'b', {}],
  request: { permanent, sweep: { name: null, what: ['traces'], olderThan: DAY, permanent } },
});
notices(
  'the lines of sessions whose traces `prune --traces` deletes',
  traces(true),
  '! remains | The history keeps 2 prompts of those sessions (bbbbbbbb). "sessionctl clear ID --permanent" deletes those of one.',
);
notices('not if those go to the trash', traces(false), '');

test.run();
