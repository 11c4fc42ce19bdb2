// `sessionctl relink`, from /app to /new unless a row says otherwise.
import { test } from 'uvu';
import { planRelink } from '../../../src/planner/commands/relink.js';
import { table, workLines } from '../../support/planning/table.js';

const relink = table((input, { from = '/app', to = '/new', ...scene }) =>
  workLines(planRelink({ from, to }, input), input, scene),
);

const memory = (folder, name = 'n.md', profile = 'default') => ({
  [`/${profile}/projects/${folder}/memory/${name}`]: name,
});
const show = ['memory'];

relink(
  "what is in the project's folder moves, the vault's first and the transcript last",
  { sessions: [{ safe: true, files: { 'SIDE/x': 'x', 'file-history/ID/v1': 'v' } }] },
  `relink a in default | 4 moved | /app is now /new
   - write /state/aliases/a.json {"project":"/new"}
   - move /vault/default/app/a → /vault/default/new/a ✓
   - move /vault/default/app/a.jsonl → /vault/default/new/a.jsonl ✓
   - move /default/app/a → /default/new/a ✓
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   ? idle a
   vacate /vault/default/app /default/app`,
);
relink(
  'all copies of an id move in one action, which replaces its alias',
  { sessions: [{}, { profile: 'work', standing: 'archived' }], files: { '/state/aliases/<a>.json': 'earlier' } },
  `relink a in default | 2 moved | /app is now /new
   - erase /state/aliases/a.json earlier
   - write /state/aliases/a.json {"project":"/new","former":["/app"]}
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   - move /vault/work/app/a.jsonl → /vault/work/new/a.jsonl ✓
   ? idle a
   vacate /default/app /vault/work/app`,
);
relink(
  'subfolders and worktrees move along, and no other project',
  {
    sessions: [
      { project: '/app/sub' },
      { id: 'b', cwd: '/app/.claude/worktrees/fix', folder: 'worktree' },
      { id: 'c', project: '/apple' },
      { id: 'd', project: undefined },
      { id: 'e', project: '/new', folder: 'elsewhere' },
    ],
  },
  `relink a in default | 2 moved | /app is now /new
   - write /state/aliases/a.json {"project":"/new/sub"}
   - move /default/app-sub/a.jsonl → /default/new-sub/a.jsonl ✓
   ? idle a
   vacate /default/app-sub
   relink b in default | 2 moved | /app is now /new
   - write /state/aliases/b.json {"project":"/new/.claude/worktrees/fix"}
   - move /default/worktree/b.jsonl → /default/new-.claude-worktrees-fix/b.jsonl ✓
   ? idle b
   vacate /default/worktree`,
);
relink(
  'into a folder of its own, what is there already stays',
  { sessions: [{}, { id: 'b', project: '/app/v2' }], to: '/app/v2' },
  `relink a in default | 2 moved | /app is now /app/v2
   - write /state/aliases/a.json {"project":"/app/v2"}
   - move /default/app/a.jsonl → /default/app-v2/a.jsonl ✓
   ? idle a
   vacate /default/app`,
);
relink(
  'into its parent, only its own sessions move',
  { sessions: [{ project: '/app/v2' }, { id: 'b' }], from: '/app/v2', to: '/app' },
  `relink a in default | 2 moved | /app/v2 is now /app
   - write /state/aliases/a.json {"project":"/app"}
   - move /default/app-v2/a.jsonl → /default/app/a.jsonl ✓
   ? idle a
   vacate /default/app-v2`,
);
relink(
  'files that an earlier relink did not see follow',
  { sessions: [{ project: '/new', otherPaths: ['/app'], folder: 'app' }] },
  `relink a in default | 2 moved | /app is now /new
   - write /state/aliases/a.json {"project":"/new"}
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   ? idle a
   vacate /default/app`,
);
relink(
  'those that it moved leave nothing to do',
  { sessions: [{ project: '/new', otherPaths: ['/app'] }] },
  `exit 2: no session or memory of /app is left to relink`,
);
relink(
  'behind a link, the files get the real name',
  { sessions: [{ project: '/new', folder: 'app' }], from: '/new' },
  `relink a in default | 2 moved | a link now leads to /new
   - write /state/aliases/a.json {"project":"/new"}
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   ? idle a
   vacate /default/app`,
);
relink(
  'a folder that keeps its name needs only the alias, and keeps its safety copy',
  { sessions: [{ project: '/a/b', safe: true }], files: memory('a-b'), from: '/a/b', to: '/a-b' },
  `relink a in default | 2 moved | /a/b is now /a-b
   - write /state/aliases/a.json {"project":"/a-b"}
   ? idle a`,
);
relink(
  'one open session stops it all',
  { sessions: [{}, { id: 'b', running: true }] },
  `exit 3: bbbbbbbb cannot be moved: a running client has it open`,
);
relink(
  'so does a transcript in the new place',
  { sessions: [{}], files: { '/default/projects/new/<a>.jsonl': 'x' } },
  `exit 3: /default/new/a.jsonl exists already`,
);
relink(
  'or a safety copy with other work',
  { sessions: [{ safe: true }], files: { '/vault/default/projects/new/<a>.jsonl': 'x' } },
  `exit 3: /vault/default/new/a.jsonl exists already`,
);
relink(
  'one that holds it all takes the place of the old one',
  { sessions: [{ safe: true }], files: { '/vault/default/projects/new/<a>.jsonl': 'abc' } },
  `relink a in default | 2 moved | /app is now /new
   - write /state/aliases/a.json {"project":"/new"}
   - drop /vault/default/app/a.jsonl for /vault/default/new/a.jsonl (2)
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   ? idle a
   vacate /vault/default/app /default/app`,
);
relink(
  'a side folder in the new place keeps its own files',
  { sessions: [{ files: { 'SIDE/x': 'x', 'SIDE/y': 'y' } }], files: { '/default/projects/new/<a>/x': 'new' } },
  `relink a in default | 4 moved | /app is now /new
   - write /state/aliases/a.json {"project":"/new"}
   - move /default/app/a/y → /default/new/a/y ✓
   - move /default/app/a.jsonl → /default/new/a.jsonl ✓
   ? idle a
   vacate /default/app/a /default/app`,
);

relink(
  'memory moves whole, even without a session',
  { files: memory('app') },
  `memory in default | 4 moved | /app is now /new
   - move /default/app/memory → /default/new/memory ✓
   vacate /default/app`,
);
relink(
  'it is merged into memory that is there',
  { files: { ...memory('app'), '/default/projects/new/memory/n.md': 'other' } },
  `memory in default | 4 moved | /app is now /new
   - copy /default/app/memory/n.md → /default/new/memory/n.from-relinked.md
   vacate /default/app`,
);
relink(
  'unless that has it all',
  { files: { ...memory('app'), ...memory('new') } },
  `exit 2: no session or memory of /app is left to relink`,
);
relink(
  'it is copied while another project uses its folder',
  { sessions: [{ project: '/other', folder: 'app' }], files: memory('app') },
  `memory in default | 4 moved | /app is now /new
   - copy /default/app/memory/n.md → /default/new/memory/n.md
   vacate /default/app`,
);
relink(
  'which counts only in the same profile',
  { sessions: [{}, { id: 'b', project: '/other', folder: 'app', profile: 'work' }], files: memory('app'), show },
  `memory in default | 4 moved | /app is now /new
   - move /default/app/memory → /default/new/memory ✓
   vacate /default/app`,
);
relink(
  "a subfolder's memory follows its sessions",
  { sessions: [{ project: '/app/sub' }], files: memory('app-sub'), show },
  `memory in default | 4 moved | /app is now /new
   - move /default/app-sub/memory → /default/new-sub/memory ✓
   vacate /default/app-sub`,
);
relink(
  'a new folder is filled from one old folder only',
  { sessions: [{ folder: 'older' }], files: { ...memory('app'), ...memory('older', 'o.md') }, show },
  `memory in default | 4 moved | /app is now /new
   - move /default/app/memory → /default/new/memory ✓
   vacate /default/app`,
);
relink(
  'a shared store is relinked once, and one that is away is named',
  {
    profiles: { twin: { primary: 'default' }, usb: { availability: 'offline' } },
    files: { ...memory('app'), ...memory('app', 'n.md', 'usb') },
  },
  `memory in default | 4 moved | /app is now /new
   - move /default/app/memory → /default/new/memory ✓
   vacate /default/app
   ! offline usb | The profile usb is offline. When it is back, run this again for its copies.`,
);

relink(
  'memory between the project and a session moves too',
  { sessions: [{ project: '/app/repo/sub' }], files: memory('app-repo'), show },
  `memory in default | 4 moved | /app is now /new
   - move /default/app-repo/memory → /default/new-repo/memory ✓
   vacate /default/app-repo`,
);
relink(
  'also into its parent',
  { sessions: [{ project: '/app/v2/repo/sub' }], files: memory('app-v2-repo'), from: '/app/v2', to: '/app', show },
  `memory in default | 4 moved | /app/v2 is now /app
   - move /default/app-v2-repo/memory → /default/app-repo/memory ✓
   vacate /default/app-v2-repo`,
);
relink(
  'and into a folder of its own, but not from there',
  {
    sessions: [
      { project: '/app/repo/sub' },
      { id: 'b', project: '/app/v2/x/y', otherPaths: ['/app/x/y'], folder: 'old' },
    ],
    files: { ...memory('app-repo'), ...memory('app-v2-x') },
    to: '/app/v2',
    show,
  },
  `memory in default | 4 moved | /app is now /app/v2
   - move /default/app-repo/memory → /default/app-v2-repo/memory ✓
   vacate /default/app-repo`,
);
relink(
  'nor from the new place',
  {
    sessions: [{ project: '/new/sub', otherPaths: ['/app/sub'], folder: 'old' }],
    files: memory('new-sub'),
    from: '/app/sub',
    to: '/new/sub',
    show,
  },
  '',
);

const trashed = (ids, more) => ({
  trash: ids.map((id) => ({ id, paths: [`/default/projects/app/<${id}>.jsonl`] })),
  files: Object.fromEntries(ids.map((id) => [`/trash/run/${id}/0`, 'ab'])),
  ...more,
});
relink(
  'its sessions in the trash are named',
  trashed(['a', 'b', 'c'], { sessions: [{}], show }),
  `! remains | The trash holds 2 sessions of /app. Before it expires, run this and relink again: sessionctl restore bbbbbbbb cccccccc`,
);
relink(
  'even when nothing else is left',
  trashed(['a']),
  `exit 2: no session or memory of /app is left to relink
   The trash holds 1 session of /app. Before it expires, run this and relink again: sessionctl restore aaaaaaaa`,
);
relink(
  "another project's are not",
  trashed(['a'], { from: '/other' }),
  `exit 2: no session or memory of /other is left to relink`,
);
relink(
  'a vault that is away is named',
  { sessions: [{}], vault: { online: false }, show },
  `! offline | The archive is offline. When it is back, run this again for its copies. Its copies of retained sessions follow with the next "sessionctl apply".`,
);

test.run();
