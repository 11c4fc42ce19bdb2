// Finding the session, the profile and the project that a person means.
import { test } from 'uvu';
import { isStartedIn, requireNamed, requireProfile } from '../../../src/planner/commands/find-session.js';
import { table } from '../../support/planning/table.js';

const nameOf = ({ profile, id }) => `${profile}/${id}`;
const named = table(({ inventory }, { word, where }) => requireNamed(inventory.sessions, word, where).map(nameOf));
const profile = table(({ inventory }, { name }) => [requireProfile(inventory, name).name]);
const started = table(({ inventory }, { folder, below }) =>
  inventory.sessions.filter((session) => isStartedIn(session, folder, below)).map(nameOf),
);

const sessions = [
  { id: 'a', title: 'Cafe\u0301', named: true },
  { id: 'a', profile: 'work' },
  { id: 'b', title: 'Generated' },
  { id: 'c', title: undefined, named: true },
];
const numbered = (length) => Array.from({ length }, (_, at) => ({ id: at + 1, title: undefined }));

named(
  'the start of an id finds every copy',
  { sessions, word: ' AAA ' },
  `default/a
   work/a`,
);
named(
  'so does the name of one, in any case and spelling',
  { sessions, word: 'CAFÉ' },
  `default/a
   work/a`,
);
named(
  'a title that nobody gave is no name',
  { sessions, word: 'Generated' },
  `exit 2: no session has the id or name "Generated"`,
);
named(
  'nor is the end of an id',
  { sessions, word: '000', where: ' in work' },
  `exit 2: no session in work has the id or name "000"`,
);
named(
  'nothing names no session, rather than all',
  { sessions: [{}], word: ' ' },
  `exit 2: the name of a session cannot be empty`,
);
named(
  'a word that fits several picks none',
  {
    sessions: [
      { title: 'two \n lines' },
      { profile: 'work' },
      { id: 'a2', title: 'x'.repeat(40) },
      { id: 'a3', title: 'x'.repeat(41) },
    ],
    word: 'a',
  },
  `exit 2: "a" could be any of 3 sessions:
   a  default, work  two lines
   a2  default  xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
   a3  default  xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…`,
);
named(
  'ten are listed',
  { sessions: numbered(10), word: '0' },
  `exit 2: "0" could be any of 10 sessions:
   1  default
   2  default
   3  default
   4  default
   5  default
   6  default
   7  default
   8  default
   9  default
   10  default`,
);
named(
  'and no more',
  { sessions: numbered(11), word: '0' },
  `exit 2: "0" could be any of 11 sessions:
   1  default
   2  default
   3  default
   4  default
   5  default
   6  default
   7  default
   8  default
   9  default
   10  default
   …`,
);

const profiles = { default: { active: false }, work: { active: true }, twin: { primary: 'default' } };
profile('without a name, the active profile is meant', { profiles }, `work`);
profile('a profile that shares its sessions stands for the one that lists them', { profiles, name: 'twin' }, `default`);
profile(
  'an unknown name is refused',
  { profiles, name: 'home' },
  `exit 2: there is no profile "home", only default, work, twin`,
);
profile(
  'so is no name while no profile is active',
  { profiles: { ...profiles, work: {} } },
  `exit 2: the active profile is offline: name one of default, work, twin`,
);

const places = [
  { id: 'a', project: '/app' },
  { id: 'b', project: '/app/sub' },
  { id: 'c', project: '/app', cwd: '/app/.claude/worktrees/cafe\u0301' },
  { id: 'd', project: '/apple' },
  { id: 'e', project: undefined },
];
started(
  'a folder has the sessions of its worktrees',
  { sessions: places, folder: '/app' },
  `default/a
   default/c`,
);
started(
  'and on request those below it',
  { sessions: places, folder: '/app', below: true },
  `default/a
   default/b
   default/c`,
);
started('a worktree has its own', { sessions: places, folder: '/app/.claude/worktrees/café' }, `default/c`);

test.run();
