// `sessionctl handoff`, of a scene's first session to the profile `work`.
import { test } from 'uvu';
import { profileNamed } from '../../../src/model/inventory.js';
import { planHandoff } from '../../../src/planner/commands/handoff.js';
import { LOCKED } from '../../support/planning/disk.js';
import { table, words, workLines } from '../../support/planning/table.js';

const handoff = table((input, scene) => {
  const { mode = 'move', force = false, memory = 'leave' } = scene;
  const [session, target] = [input.inventory.sessions[0], profileNamed(input.inventory, 'work')];
  const work = planHandoff({ session, target, mode, force, memory }, input);
  const { transcript, targetTurns, sideFiles } = work;
  const summary = words(
    `${transcript}, with ${sideFiles.copied} side files copied and ${sideFiles.kept} kept`,
    targetTurns !== undefined && `(it had ${targetTurns})`,
    ...work.memory.map(({ name, change }) => `${name} ${change}`),
  );
  return [summary, ...workLines(work, input, scene)];
});

const alone = (source, more) => ({ profiles: { work: {} }, sessions: [source], ...more });
const beside = (source, target, more) => ({ sessions: [source, { profile: 'work', ...target }], ...more });
const history = (text = 'v') => ({ 'file-history/ID/v1': text });
const COPY = { mode: 'copy' };
const FORCED_COPY = { mode: 'copy', force: true };

handoff(
  'a move copies, checks every byte, and leaves a .bak',
  alone({ files: { ...history(), 'SIDE/x': 'x' } }),
  `copied, with 2 side files copied and 0 kept
   handoff a in default to work | 4 copied | handed off by hand
   - copy /default/app/a/x → /work/app/a/x
   - copy /default/file-history/a/v1 → /work/file-history/a/v1
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   retire a in default to work after #1 | 2 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   - trash /default/file-history/a ✓
   - trash /default/app/a ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl; /work/file-history/a/v1 holds /default/file-history/a/v1; /work/app/a/x holds /default/app/a/x`,
);
handoff(
  'a copy leaves the source, and takes no .bak along',
  alone({ files: { 'SIDE.jsonl.bak': 'a' } }, COPY),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl`,
);
handoff(
  'an earlier .bak and the safety copy go to the trash',
  alone({ files: { 'SIDE.jsonl.bak': 'z' }, safe: true }, { show: ['retire'] }),
  `copied, with 0 side files copied and 0 kept
   retire a in default to work after #1 | 0 trashed | handed off by hand
   - trash /default/app/a.jsonl.bak ✓
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   - trash /vault/default/app/a.jsonl ✓
   - trash /vault/default/app/a.jsonl.bak ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl`,
);
handoff(
  'a target that lags is brought up to date',
  beside({ text: 'abc' }, {}, COPY),
  `updated, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 3 copied | handed off by hand
   - drop /work/app/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  'a target that has it all gets nothing',
  beside({}, {}),
  `identical, with 0 side files copied and 0 kept (it had 1)
   retire a in default to work | 0 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl`,
);
handoff(
  'a side file alone may arrive while a client runs',
  beside({ running: true, files: history() }, {}, COPY),
  `identical, with 1 side files copied and 0 kept (it had 1)
   handoff a in default to work | 1 copied | handed off by hand
   - copy /default/file-history/a/v1 → /work/file-history/a/v1`,
);
handoff(
  'another session in the target is no obstacle',
  beside({}, { id: 'b', text: 'xy' }, COPY),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl`,
);

handoff(
  'a target that is further along is refused',
  beside({}, { text: 'abc', turns: 2 }),
  `exit 3: work has this session with work that default lacks (work: 2 turns, default: 1 turn).
   The copy in work is further along. Resume it there, or pass --force to replace it; its transcript is then kept as .jsonl.bak.`,
);
handoff(
  'so is one with other work, however little',
  beside({ text: 'abc', turns: 7 }, { text: 'ax', turns: 4 }),
  `exit 3: work has this session with work that default lacks (work: 4 turns, default: 7 turns).
   The two were continued separately. Resume it there, or pass --force to replace it; its transcript is then kept as .jsonl.bak.`,
);
handoff(
  'so is a file in its place that is no session',
  alone({}, { files: { '/work/projects/app/<a>.jsonl': 'x' } }),
  `exit 3: work has this session with work that default lacks (work: 0 turns, default: 1 turn).
   The two were continued separately. Resume it there, or pass --force to replace it; its transcript is then kept as .jsonl.bak.`,
);
handoff(
  '--force keeps the loser as a .bak, and its safety copy does not outlive it',
  beside({ files: history() }, { text: 'ax', safe: true, files: { 'SIDE.jsonl.bak': 'z' } }, FORCED_COPY),
  `replaced, with 1 side files copied and 0 kept (it had 1)
   handoff a in default to work | 3 copied | handed off by hand
   - drop /vault/work/app/a.jsonl for /work/app/a.jsonl (2, linked)
   - drop /vault/work/app/a.jsonl.bak for /work/app/a.jsonl.bak (1, linked)
   - trash /work/app/a.jsonl.bak ✓
   - move /work/app/a.jsonl → /work/app/a.jsonl.bak ✓
   - copy /default/file-history/a/v1 → /work/file-history/a/v1
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  '--force also replaces one that is further along',
  beside({}, { text: 'abc' }, FORCED_COPY),
  `replaced, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 2 copied | handed off by hand
   - move /work/app/a.jsonl → /work/app/a.jsonl.bak ✓
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  '--force leaves in the vault what only the vault has',
  beside({}, { text: 'ax', safe: { text: 'axy', files: { 'SIDE/lost': 'l' } } }, FORCED_COPY),
  `replaced, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 2 copied | handed off by hand
   - move /work/app/a.jsonl → /work/app/a.jsonl.bak ✓
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  '--force replaces nothing that need not be',
  beside({ text: 'abc' }, {}, FORCED_COPY),
  `updated, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 3 copied | handed off by hand
   - drop /work/app/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  '--force does not pass over work in the vault',
  beside({}, { text: 'ax', standing: 'archived' }, FORCED_COPY),
  `exit 3: the archive holds work of this session in work. First run: sessionctl restore a --profile work`,
);
handoff(
  'a vanished copy that holds nothing more is no obstacle',
  beside({}, { standing: 'vanished' }, COPY),
  `copied, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl`,
);
handoff(
  'but its stub is',
  beside({}, { standing: 'vanished', stub: 'x' }, FORCED_COPY),
  `exit 3: the archive holds work of this session in work. First run: sessionctl restore a --profile work`,
);

handoff(
  'an unreadable transcript is not copied',
  alone({ unreadable: 'EACCES' }, COPY),
  `exit 3: the session cannot be read whole: EACCES`,
);
handoff(
  'nor a session with an unreadable folder',
  alone({ files: { 'SIDE/x': LOCKED } }, COPY),
  `exit 3: the session cannot be read whole: /default/app/a/x cannot be listed`,
);
handoff(
  'an open session is not moved',
  alone({ running: true }),
  `exit 3: the session cannot be moved: a running client has it open. Pass --copy to leave it in place.`,
);
handoff(
  'but is copied',
  alone({ running: true }, COPY),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl`,
);
handoff(
  'unless that updates a transcript',
  beside({ running: true, text: 'abc' }, {}, COPY),
  `exit 3: a running client has the session open, perhaps in work. Quit it first.`,
);
handoff(
  'or replaces one',
  beside({ running: true }, { text: 'x' }, FORCED_COPY),
  `exit 3: a running client has the session open, perhaps in work. Quit it first.`,
);
handoff(
  'an archived session is not moved',
  alone({ standing: 'archived' }),
  `exit 3: only the archive holds all of this session. Pass --copy, or first run: sessionctl restore a`,
);
handoff(
  'but is copied from the vault',
  alone({ standing: 'archived' }, COPY),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 2 copied | handed off by hand
   - copy /vault/default/app/a.jsonl → /work/app/a.jsonl`,
);
handoff(
  'nothing is written through a link',
  alone({}, { profiles: { work: { linked: ['projects/app'] } } }),
  `exit 3: a folder that the session needs in work is a symbolic link`,
);

handoff(
  'a side file that differs stays on both sides',
  beside(
    { files: { ...history('v'), 'SIDE/x': 'x', 'tasks/ID/1': 't' } },
    { files: { ...history('w'), 'tasks/ID/1': 't' } },
  ),
  `identical, with 1 side files copied and 1 kept (it had 1)
   handoff a in default to work | 1 copied | handed off by hand
   - copy /default/app/a/x → /work/app/a/x
   retire a in default to work after #1 | 2 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   - trash /default/app/a ✓
   - trash /default/tasks/a ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl; /work/app/a/x holds /default/app/a/x; /work/tasks/a/1 holds /default/tasks/a/1`,
);
handoff(
  'one that is the very same file in both stays too',
  beside(
    { files: history() },
    { files: history() },
    { hardLinks: { '/work/file-history/<a>/v1': '/default/file-history/<a>/v1' } },
  ),
  `identical, with 0 side files copied and 0 kept (it had 1)
   retire a in default to work | 0 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl`,
);
handoff(
  'so does one whose place a folder has taken',
  beside({ files: { 'debug/ID.txt': 'd' } }, {}, { files: { '/work/debug/<a>.txt/x': 'd' } }),
  `identical, with 0 side files copied and 1 kept (it had 1)
   retire a in default to work | 0 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl`,
);
handoff(
  'what a fork points to or another session shares stays',
  {
    profiles: { work: {} },
    sessions: [
      { files: { 'SIDE/tool-results/r': 'r', 'SIDE/x': 'x', 'jobs/aaaaaaaa/j': 'j', ...history() } },
      { id: 'a2', borrows: ['<a>/tool-results/r'] },
    ],
    show: ['retire'],
  },
  `copied, with 4 side files copied and 0 kept
   retire a in default to work after #1 | 2 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   - trash /default/app/a/x ✓
   - trash /default/file-history/a ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl; /work/app/a/tool-results/r holds /default/app/a/tool-results/r; /work/app/a/x holds /default/app/a/x; /work/jobs/aaaaaaaa/j holds /default/jobs/aaaaaaaa/j; /work/file-history/a/v1 holds /default/file-history/a/v1`,
);
handoff(
  'what a session points to in its own folder goes with it',
  alone({ files: { 'SIDE/tool-results/r': 'r' }, borrows: ['<a>/tool-results/r'] }, { show: ['retire'] }),
  `copied, with 1 side files copied and 0 kept
   retire a in default to work after #1 | 1 trashed | handed off by hand
   - move /default/app/a.jsonl → /default/app/a.jsonl.bak ✓
   - trash /default/app/a ✓
   ? idle a; /work/app/a.jsonl holds /default/app/a.jsonl; /work/app/a/tool-results/r holds /default/app/a/tool-results/r`,
);
handoff(
  "a copy is kept from the target's cleanup, and from an empty mount point",
  alone({}, { profiles: { work: { cleanup: { days: 30 }, marker: { removable: true } } }, ...COPY }),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   - touch /work/app/a.jsonl
   ? exists /work`,
);
handoff(
  'so is what was there already',
  beside({ mtime: 1, files: history() }, {}, { profiles: { work: { cleanup: { days: 30 } } }, ...COPY }),
  `identical, with 1 side files copied and 0 kept (it had 1)
   handoff a in default to work | 1 copied | handed off by hand
   - copy /default/file-history/a/v1 → /work/file-history/a/v1
   - touch /work/app/a.jsonl
   - touch /work/file-history/a`,
);
handoff(
  'but not for the age of what it replaces',
  beside({ mtime: 1, text: 'abc' }, {}, { profiles: { work: { cleanup: { days: 30 } } }, ...COPY }),
  `updated, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 3 copied | handed off by hand
   - drop /work/app/a.jsonl for /default/app/a.jsonl (2)
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);

const memory = (profile, texts) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [`/${profile}/projects/app/memory/${name}`, text]));
const notes = { ...memory('default', { 'n.md': 'new' }), ...memory('work', { 'o.md': 'old' }) };
handoff(
  'memory stays behind unless it is asked for',
  beside({}, {}, { files: notes, ...COPY }),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);
handoff(
  'it is merged after the copy',
  alone({}, { files: notes, memory: 'merge', ...COPY }),
  `copied, with 0 side files copied and 0 kept n.md copied
   handoff a in default to work | 2 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   memory in default to work after #1 | 3 copied | handed off by hand
   - copy /default/app/memory/n.md → /work/app/memory/n.md`,
);
handoff(
  'what it replaces goes to the trash',
  beside({}, {}, { files: notes, memory: 'replace', ...COPY }),
  `identical, with 0 side files copied and 0 kept (it had 1) n.md copied o.md removed
   memory in default to work | 3 copied | handed off by hand
   - copy /default/app/memory/n.md → /work/app/memory/n.md
   - trash /work/app/memory/o.md ✓`,
);
handoff(
  'a namesake is replaced once, and what is the same is left',
  beside(
    {},
    {},
    {
      files: { ...notes, ...memory('work', { 'n.md': 'other', 's.md': 's' }), ...memory('default', { 's.md': 's' }) },
      memory: 'replace',
      ...COPY,
    },
  ),
  `identical, with 0 side files copied and 0 kept (it had 1) n.md copied s.md same o.md removed
   memory in default to work | 3 copied | handed off by hand
   - trash /work/app/memory/n.md ✓
   - copy /default/app/memory/n.md → /work/app/memory/n.md
   - trash /work/app/memory/o.md ✓`,
);
handoff(
  'no memory replaces none',
  beside({}, {}, { files: memory('work', { 'o.md': 'old' }), memory: 'replace', ...COPY }),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);
handoff(
  'a merge says what became of each file',
  beside(
    {},
    {},
    {
      files: {
        ...memory('default', { 'MEMORY.md': 'a', x: 'x', y: 'y' }),
        ...memory('work', { 'MEMORY.md': 'b', x: 'X', y: 'Y', 'y.from-default': 'y' }),
      },
      memory: 'merge',
      show: [],
      ...COPY,
    },
  ),
  `identical, with 0 side files copied and 0 kept (it had 1) MEMORY.md combined x beside y same`,
);
handoff(
  'an index without new lines is the same',
  beside(
    {},
    {},
    {
      files: { ...memory('default', { 'MEMORY.md': 'a' }), ...memory('work', { 'MEMORY.md': 'b\na' }) },
      memory: 'merge',
      ...COPY,
    },
  ),
  `identical, with 0 side files copied and 0 kept (it had 1) MEMORY.md same`,
);
handoff(
  'no memory is no action',
  beside({}, {}, { memory: 'merge', ...COPY }),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);

const named = { named: true, text: 'ab1' };
handoff(
  'a name replaces a transcript with the same messages, by way of the trash',
  beside(named, { text: 'a2b', files: history() }, COPY),
  `updated, with 0 side files copied and 0 kept (it had 1)
   handoff a in default to work | 3 copied | handed off by hand
   - trash /work/app/a.jsonl ✓
   - copy /default/app/a.jsonl → /work/app/a.jsonl
   ? idle a`,
);
handoff(
  'but not one with a name of its own',
  beside(named, { text: 'a2b', named: true }, COPY),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);
handoff(
  'nor one with more messages',
  beside(named, { text: 'abc' }, COPY),
  `exit 3: work has this session with work that default lacks (work: 1 turn, default: 1 turn).
   The copy in work is further along. Resume it there, or pass --force to replace it; its transcript is then kept as .jsonl.bak.`,
);
handoff(
  'without a name, the same messages are left alone',
  beside({ text: 'ab1' }, { text: 'a2b' }, COPY),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);
handoff(
  'a named session needs no copy to be there',
  alone(named, COPY),
  `copied, with 0 side files copied and 0 kept
   handoff a in default to work | 3 copied | handed off by hand
   - copy /default/app/a.jsonl → /work/app/a.jsonl`,
);
handoff(
  'a name that is lost is mentioned',
  beside({ text: 'abc' }, named, { show: [], ...COPY }),
  `updated, with 0 side files copied and 0 kept (it had 1)
   ! diverged work a | Only the copy that was in work had a name. If a rule retains by name, use /rename again.`,
);
handoff(
  'not one that stays',
  beside({ text: 'a2b' }, named, COPY),
  `identical, with 0 side files copied and 0 kept (it had 1)`,
);
handoff(
  'nor one that another replaces',
  beside({ named: true, text: 'abc' }, named, { show: [], ...COPY }),
  `updated, with 0 side files copied and 0 kept (it had 1)`,
);

test.run();
