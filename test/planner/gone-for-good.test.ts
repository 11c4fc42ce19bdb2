// What a deletion for good takes besides the session's own files: "What goes" in docs/deleting.md.
import { test } from 'uvu';
import { goes } from '../support/planning/deleting.js';
import { LOCKED } from '../support/planning/disk.js';
import { OLD, prune } from '../support/planning/rules.js';
import { idOf } from '../support/planning/scene.js';

const rules = { gone: prune(OLD, { permanent: true }) };
const JUST_A = `prune a in default
                - erase /default/app/a.jsonl`;
const offline = { availability: 'offline' };
const planner = (more) => ({ slugs: ['red-fox'], files: { 'plans/ID.red-fox.md': 'plan' }, ...more });
const pastes = { '/default/paste-cache/1.txt': 'one', '/default/paste-cache/2.txt': 'two' };

// The trash

goes(
  "its entries in the trash go and are counted, and another session's stay",
  { sessions: [{}], trash: [{ id: 'a' }, { id: 'a', name: 'again' }, { id: 'b' }], inFull: true },
  `prune a in default | 16 freed | picked
   - erase /default/app/a.jsonl
   - erase /trash/run/a
   - erase /trash/run/again
   ? idle a; facts /default/app/a.jsonl
   vacate /trash/run /trash/run`,
);
goes(
  'an ordinary removal leaves the trash, the history and the pastes alone',
  {
    sessions: [{}],
    trash: [{ id: 'a' }],
    typed: [{ id: 'a', pastes: [1] }],
    files: pastes,
    request: { permanent: false },
  },
  `prune a in default
   - trash /default/app/a.jsonl`,
);
goes(
  'an entry that expires in the same run is erased once',
  { rules, sessions: [{}], trash: [{ id: 'a', age: 20, text: 'other work' }], typed: ['a'] },
  `expire a
   - erase /trash/run/a
   prune a in default by gone
   - erase /default/app/a.jsonl
   - forget a in /default/history.jsonl up to 40d ago`,
);

const withCopy = {
  sessions: [{}, { profile: 'work', age: 5 }],
  trash: [{ id: 'a' }],
  leftovers: ['/tmp/app/<a>/out'],
  typed: [{ id: 'a', pastes: [1] }],
  files: pastes,
};
goes(
  'while a copy stays, so do its lines, pastes and temp folder, and `clear` still deletes the trash entries',
  { ...withCopy, profile: 'default' },
  `${JUST_A}
   - erase /trash/run/a`,
);
goes(
  'so does `prune`',
  { ...withCopy, profile: 'default', request: { picked: false } },
  `${JUST_A}
   - erase /trash/run/a`,
);
goes(
  'a rule leaves the trash alone while a copy stays',
  { ...withCopy, rules },
  `prune a in default by gone
   - erase /default/app/a.jsonl`,
);
goes(
  'the rest goes with the last copy, once the others have gone',
  withCopy,
  `${JUST_A}
   prune a in work after #1
   - erase /work/app/a.jsonl
   - erase /tmp/app/a
   - erase /trash/run/a
   - erase /default/paste-cache/1.txt
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'the lines wait for every copy',
  { sessions: [{}, { profile: 'work' }], typed: ['a'] },
  `${JUST_A}
   prune a in work after #1
   - erase /work/app/a.jsonl
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'copies that leave nothing behind do not wait for each other',
  { sessions: [{}, { profile: 'work' }] },
  `${JUST_A}
   prune a in work
   - erase /work/app/a.jsonl`,
);

const otherWork = {
  sessions: [{}],
  trash: [
    { id: 'a', text: 'abc' },
    { id: 'a', name: 'earlier', text: 'a' },
  ],
  typed: ['a'],
};
goes(
  'a rule spares a copy in the trash with work of its own, and the lines with it',
  { ...otherWork, rules },
  `prune a in default by gone
   - erase /default/app/a.jsonl
   - erase /trash/run/earlier`,
);
goes(
  '`prune` spares it too',
  { ...otherWork, request: { picked: false } },
  `${JUST_A}
   - erase /trash/run/earlier`,
);
goes(
  '`clear` deletes it',
  otherWork,
  `${JUST_A}
   - erase /trash/run/a
   - erase /trash/run/earlier
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'work that one of the deleted copies has is not its own',
  { rules, sessions: [{}, { profile: 'work', text: 'abc' }], trash: [{ id: 'a', text: 'abc' }, { id: 'b' }] },
  `prune a in default by gone
   - erase /default/app/a.jsonl
   prune a in work by gone after #1
   - erase /work/app/a.jsonl
   - erase /trash/run/a`,
);

const swept = {
  '/default/tasks/<a>': { 1: 'task' },
  '/default/tasks/<b>': { 1: 'task' },
  '/default/debug/<a>.txt': undefined,
  '/default/jobs/aaaaaaaa': { state: 'job' },
  '/default/paste-cache/1.txt': 'one',
  '/default/paste-cache/2.txt': 'two',
};
goes(
  "of a sweep's entry, only its files, job and pastes go",
  { sessions: [{}], trash: [{ files: swept }], typed: [{ id: 'a', pastes: [1] }] },
  `${JUST_A}
   - erase /trash/run/swept/a
   - erase /trash/run/swept/aaaaaaaa
   - erase /trash/run/swept/1.txt
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  "nothing is taken out of a sweep's entry that expires anyway",
  { rules, sessions: [{}], trash: [{ files: swept, age: 20 }] },
  `expire
   - erase /trash/run/swept
   prune a in default by gone
   - erase /default/app/a.jsonl`,
);

const manifest = (...names) => JSON.stringify({ paths: names.map((stored) => ({ stored })) });
const sweptPlans = {
  sessions: [{ slugs: ['red-fox'] }],
  trash: [{ files: { '/default/plans/red-fox.md': 'plan', '/default/plans/old-owl.md': 'plan' } }],
};
goes(
  "a swept plan's name, which has words of the prompt, goes from the entry's list too",
  { ...sweptPlans, files: { '/trash/run/swept/entry.json': manifest('red-fox.md', 'old-owl.md') } },
  `${JUST_A}
   - erase /trash/run/swept/red-fox.md
   - erase /trash/run/swept/entry.json
   - write /trash/run/swept/entry.json ${manifest('old-owl.md')} confidential`,
);
goes(
  'a swept plan goes even if that list cannot be read',
  sweptPlans,
  `${JUST_A}
   - erase /trash/run/swept/red-fox.md`,
);
goes(
  'an entry that loses no plan keeps its list',
  {
    sessions: [{}],
    trash: [{ files: { '/default/debug/<a>.txt': 'log' } }],
    files: { '/trash/run/swept/entry.json': manifest(`${idOf('a')}.txt`) },
  },
  `${JUST_A}
   - erase /trash/run/swept/a.txt`,
);

// Files that are named after it

const named = [
  '/work/tasks/<a>/1',
  '/work/usage-data/<a>.json',
  '/tmp/app/<a>/out',
  '/vault/default/file-history/<a>/v1',
  '/work/jobs/aaaaaaaa/state',
  '/default/jobs/settled/aaaaaaaa.json',
];
goes(
  'what is named after it goes from every profile, the temp root and the vault',
  {
    sessions: [{}],
    profiles: { work: {} },
    leftovers: [...named, '/work/tasks/<b>/1', '/work/shares/x'],
    inFull: true,
  },
  `prune a in default | 8 freed | picked
   - erase /default/app/a.jsonl
   - erase /work/tasks/a
   - erase /work/usage-data/a.json
   - erase /tmp/app/a
   - erase /vault/default/file-history/a
   - erase /work/jobs/aaaaaaaa
   - erase /default/jobs/settled/aaaaaaaa.json
   ? idle a; facts /default/app/a.jsonl
   vacate /tmp/app`,
);
goes(
  'a job stays while a session whose id starts alike does',
  { sessions: [{}, { id: 'a2' }], leftovers: ['/default/jobs/settled/aaaaaaaa.json'] },
  JUST_A,
);
goes(
  'a folder that cannot be listed may hide a copy, so no leftover goes',
  { sessions: [{}], profiles: { work: { blindSpots: ['/work/projects/locked'] } }, leftovers: named },
  JUST_A,
);
goes(
  'an offline disk keeps no leftover here from going',
  { sessions: [{}], profiles: { work: {}, usb: offline }, leftovers: named.slice(0, 2) },
  `${JUST_A}
   - erase /work/tasks/a
   - erase /work/usage-data/a.json`,
);
goes(
  'a read-only profile keeps its leftovers, but not those in the temp root or its part of the vault',
  {
    sessions: [{ profile: 'work' }],
    profiles: { default: { writable: false }, usb: offline },
    leftovers: ['/default/tasks/<a>/1', '/tmp/app/<a>/out', '/vault/default/tasks/<a>/1'],
  },
  `prune a in work
   - erase /work/app/a.jsonl
   - erase /tmp/app/a
   - erase /vault/default/tasks/a`,
);
goes(
  'a leftover that cannot be listed stays',
  { sessions: [{}], leftovers: [{ path: '/default/tasks/<a>/1', text: LOCKED }] },
  JUST_A,
);

// Plans

const strayPlans = ['/work/plans/red-fox.md', '/work/plans/red-fox-agent-1.md', '/work/plans/old-owl.md'];
goes(
  'its plan goes from every profile and the vault',
  {
    sessions: [planner()],
    profiles: { work: {} },
    leftovers: [...strayPlans, '/vault/work/plans/red-fox.md'],
  },
  `${JUST_A}
   - erase /default/plans/red-fox.md
   - erase /work/plans/red-fox.md
   - erase /work/plans/red-fox-agent-1.md
   - erase /vault/work/plans/red-fox.md`,
);
goes(
  'unless a session that stays records the same slug',
  { sessions: [planner(), planner({ id: 'b' })], profiles: { work: {} }, leftovers: strayPlans },
  JUST_A,
);
goes(
  'an ordinary removal takes a plan with the last of its sessions',
  {
    sessions: [planner(), planner({ id: 'b' }), { profile: 'work' }],
    leftovers: strayPlans.slice(0, 1),
    clear: ['a', 'b'],
    request: { permanent: false },
  },
  `prune a in default
   - trash /default/app/a.jsonl
   prune a in work
   - trash /work/app/a.jsonl
   prune b in default after #1
   - trash /default/app/b.jsonl
   - trash /default/plans/red-fox.md
   - trash /work/plans/red-fox.md`,
);

goes(
  "a session's leftovers do not wait for another that shares its plan",
  {
    sessions: [planner(), planner({ id: 'b' })],
    leftovers: ['/tmp/app/<a>/out'],
    clear: ['a', 'b'],
    request: { permanent: false },
  },
  `prune a in default
   - trash /default/app/a.jsonl
   - trash /tmp/app/a
   prune b in default after #1
   - trash /default/app/b.jsonl
   - trash /default/plans/red-fox.md`,
);

// Tool results that a parent left behind

const fork = (id, ...results) => ({ id, borrows: results.map((name) => `<c>/tool-results/${name}`) });
const lent = ['/default/projects/app/<c>/tool-results/r', '/default/tasks/<c>/1'];
goes(
  'the tool results that a deleted parent left behind go with the fork, and nothing else of the parent',
  { sessions: [fork('a', 'r')], leftovers: lent, files: { '/default/projects/app/<c>/notes': 'n' } },
  `${JUST_A}
   - erase /default/app/c`,
);
goes('unless another fork points there', { sessions: [fork('a', 'r'), fork('b', 'r')], leftovers: lent }, JUST_A);
goes(
  'another fork keeps only those that it points to',
  {
    sessions: [fork('a', 'r', 's'), fork('b', 's')],
    leftovers: lent,
    files: { '/default/projects/app/<c>/tool-results/s': 's' },
  },
  `${JUST_A}
   - erase /default/app/c/tool-results/r`,
);
goes(
  'they stay while the parent could come back from the trash',
  { sessions: [fork('a', 'r')], leftovers: lent, trash: [{ id: 'c' }] },
  JUST_A,
);
goes(
  'they go from the trash too, if a sweep has put them there',
  {
    sessions: [fork('a', 'r')],
    trash: [{ files: { '/default/projects/app/<c>': { 'tool-results/r': 'r' }, '/default/debug/<c>.txt': 'log' } }],
  },
  `${JUST_A}
   - erase /trash/run/swept/c`,
);
const parentElsewhere = {
  sessions: [{ id: 'c' }, { ...fork('a', 'r'), profile: 'work' }],
  leftovers: ['/work/projects/app/<c>/tool-results/r'],
  files: { '/work/projects/app/<c>/tool-results/s': 's' },
  clear: ['c'],
};
for (const [when, profiles] of [
  ['', {}],
  [', also while a disk is offline', { usb: offline }],
])
  goes(
    `of a parent's leftovers, only what a fork points to stays${when}`,
    { ...parentElsewhere, profiles },
    `prune c in default
     - erase /default/app/c.jsonl
     - erase /work/app/c/tool-results/s`,
  );

// Lines and pastes

goes(
  'its lines go from every history, by their session id',
  { sessions: [{}], typed: ['a', { id: 'a', age: 30 }, 'b', {}, { id: 'a', profile: 'work' }], profiles: { work: {} } },
  `${JUST_A}
   - forget a in /default/history.jsonl up to 30d ago
   - forget a in /work/history.jsonl up to 40d ago`,
);
goes(
  'a line without a time goes too',
  { sessions: [{}], typed: ['a', { id: 'a', age: null }] },
  `${JUST_A}
   - forget a in /default/history.jsonl`,
);
goes(
  'a history that cannot be edited is not touched',
  { sessions: [{}], typed: ['a'], histories: { default: { obstacle: 'EACCES' } } },
  JUST_A,
);
goes(
  'a paste goes unless a line that stays points there too',
  {
    sessions: [{}],
    typed: [
      { id: 'a', pastes: [1, 2] },
      { id: 'b', pastes: [2] },
    ],
    files: pastes,
  },
  `${JUST_A}
   - erase /default/paste-cache/1.txt
   - forget a in /default/history.jsonl up to 40d ago`,
);
goes(
  'a paste of two deleted sessions is erased once',
  {
    sessions: [{}, { id: 'b' }],
    typed: ['a', 'b'].map((id) => ({ id, pastes: [1] })),
    files: pastes,
    clear: ['a', 'b'],
  },
  `${JUST_A}
   - erase /default/paste-cache/1.txt
   - forget a in /default/history.jsonl up to 40d ago
   prune b in default
   - erase /default/app/b.jsonl
   - forget b in /default/history.jsonl up to 40d ago`,
);
goes(
  "a folder under a paste's name is not the client's",
  { sessions: [{}], typed: [{ id: 'a', pastes: [1] }], files: { '/default/paste-cache/1.txt/mine': 'x' } },
  `${JUST_A}
   - forget a in /default/history.jsonl up to 40d ago`,
);

// A whole project

const project = { sessions: [{}], clear: '/app' };
goes(
  'a cleared project takes the lines, pastes and files of its earlier sessions, and the lines of older clients',
  {
    ...project,
    typed: [
      { id: 'b', pastes: [1] },
      { id: 'b', project: '/shop' },
      {},
      { id: 'c', project: '/shop' },
      { project: '/shop' },
    ],
    leftovers: ['/default/tasks/<b>/1', '/default/tasks/<c>/1'],
    files: pastes,
    inFull: true,
  },
  `prune a in default | 2 freed | picked
   - erase /default/app/a.jsonl
   ? idle a; facts /default/app/a.jsonl
   forget after #1 | 34 freed | 3 earlier prompts of the project
   - erase /default/tasks/b
   - erase /default/paste-cache/1.txt
   - forget b (/app) in /default/history.jsonl up to 40d ago
   ? sessionless b; idle b`,
);
goes(
  "a script's run, which has no line, is known by its folder in the project's",
  {
    clear: '/app',
    leftovers: [
      '/default/projects/app/<b>/r',
      '/default/tasks/<b>/1',
      '/vault/default/projects/app/<c>/r',
      '/default/projects/shop/<d>/r',
      '/default/projects/app/tiny_memory',
    ],
    trash: [{ files: { '/default/projects/app/<e>': { r: 'r' } } }],
    inFull: true,
  },
  `forget | 4 freed | traces of 3 earlier sessions of the project
   - erase /default/app/b
   - erase /default/tasks/b
   - erase /vault/default/app/c
   - erase /trash/run/swept/e
   ? sessionless b c e; idle b c e`,
);
goes(
  'a folder there is not enough if the session was typed in another project',
  { ...project, leftovers: ['/default/projects/app/<b>/r'], typed: [{ id: 'b', project: '/shop' }] },
  JUST_A,
);
goes(
  'nor if a project that stays is filed under the same name',
  {
    sessions: [{ project: '/my/app' }, { id: 'c', project: '/my-app' }],
    leftovers: ['/default/projects/my-app/<b>/r'],
    clear: '/my/app',
  },
  `prune a in default
   - erase /default/my-app/a.jsonl`,
);
goes(
  'the project is also filed where its sessions were, and under each path that its lines spell',
  {
    sessions: [{ folder: 'named' }, { id: 'f', project: '/shop', formerProjects: ['/app'] }],
    links: { '/link': '/app' },
    typed: [{ id: 'a', project: '/link' }],
    leftovers: ['/default/projects/named/<b>/r', '/default/projects/link/<c>/r', '/default/projects/shop/<d>/r'],
    clear: '/app',
  },
  `prune a in default
   - erase /default/named/a.jsonl
   - forget a in /default/history.jsonl up to 40d ago
   prune f in default
   - erase /default/shop/f.jsonl
   forget after #1 #2
   - erase /default/named/b
   - erase /default/link/c`,
);
goes(
  'a session that is open, elsewhere, in the trash or left as a conversation is no earlier one',
  {
    ...project,
    sessions: [{}, { id: 'c', project: '/shop' }],
    running: ['b'],
    trash: [{ id: 'd' }],
    leftovers: ['/default/projects/app/<e>.jsonl.bak'],
    typed: ['b', 'c', 'd', 'e'],
  },
  JUST_A,
);
goes(
  'nothing earlier goes if a session of the project stays',
  { ...project, sessions: [{}, { id: 'b', running: true }], typed: ['c', {}] },
  `b stays: a running client has it open
   ${JUST_A}`,
);
goes(
  "with `--profile`, only that profile's lines and folders tell",
  {
    ...project,
    profile: 'default',
    profiles: { work: {} },
    typed: ['b', { id: 'c', profile: 'work' }, { profile: 'work' }],
    leftovers: ['/work/projects/app/<d>/r'],
    trash: [{ files: { '/work/projects/app/<e>': { r: 'r' } } }],
  },
  `${JUST_A}
   forget after #1
   - forget b in /default/history.jsonl up to 40d ago`,
);

const nearby = [{ project: '/app/docs' }, { project: '/apple' }, { project: '' }, { project: '/app/.worktrees/fix' }];
goes(
  "the lines of a session's worktree are the project's, and those of a subfolder are not",
  { ...project, sessions: [{ cwd: '/app/.worktrees/fix' }], typed: nearby },
  `${JUST_A}
   forget after #1
   - forget (/app/.worktrees/fix) in /default/history.jsonl up to 40d ago`,
);
goes(
  '`--under` takes those of every subfolder',
  { ...project, typed: nearby, under: true },
  `${JUST_A}
   forget after #1
   - forget (/app/docs) (/app/.worktrees/fix) in /default/history.jsonl up to 40d ago`,
);
goes('a line that records no project belongs to none', { clear: '/', under: true, typed: [{ project: '' }] }, '');

test.run();
