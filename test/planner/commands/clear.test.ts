// What `sessionctl clear` finds, also of ids that have no transcript any more.
import { test } from 'uvu';
import { mainCopy } from '../../../src/model/session.js';
import { leftoversIn, sessionFinder, sessionsIn } from '../../../src/planner/commands/clear.js';
import { goes, leftoverTable } from '../../support/planning/deleting.js';
import { LINK } from '../../support/planning/disk.js';
import { retain } from '../../support/planning/rules.js';
import { DAY, NOW } from '../../support/planning/scene.js';
import { words } from '../../support/planning/table.js';

const found = leftoverTable(({ inventory }, { word = 'aaaa' }) =>
  sessionFinder(inventory)(word).map((session) => {
    const { id, profile, leftover = 'session', cwd, lastActive } = session;
    const { folder, transcript } = mainCopy(session);
    const age = lastActive === 0 ? 'of no age' : `${(NOW - lastActive) / DAY}d old`;
    return words(
      `${leftover} ${id} in ${profile}`,
      cwd,
      folder !== '' && `filed under ${folder}`,
      age,
      transcript.path,
    );
  }),
);
const BAK = '/default/projects/app/<a>.jsonl.bak';

found(
  'every copy of a session, and none of its leftovers',
  { sessions: [{}, { profile: 'work' }], leftovers: [BAK], trash: [{ id: 'a' }], typed: ['a'] },
  `session a in default /app filed under app 40d old /default/app/a.jsonl
   session a in work /app filed under app 40d old /work/app/a.jsonl`,
);
found(
  'a retired transcript comes before the trash and mere traces',
  {
    profiles: { work: {} },
    leftovers: ['/work/tasks/<a>/1', { path: BAK, text: 'abc' }],
    trash: [{ id: 'a', profile: 'work', project: '/shop' }],
  },
  'conversation a in default /shop filed under app 40d old /default/app/a.jsonl.bak',
);
found(
  'the trash comes before mere traces',
  {
    profiles: { work: {} },
    leftovers: ['/default/tasks/<a>/1'],
    trash: [
      { id: 'a', profile: 'work' },
      { id: 'b', text: 'abc' },
    ],
  },
  'trash a in work /app filed under app 40d old /trash/run/a/a.jsonl',
);
found(
  "a session's own transcript speaks for it before a subagent's longer one",
  { leftovers: [{ path: '/default/projects/app/<a>/agent-1.jsonl', text: 'abc' }, BAK] },
  'conversation a in default filed under app 40d old /default/app/a.jsonl.bak',
);
found(
  "of subagents' transcripts the longest does, and no link or tool result",
  {
    leftovers: ['/default/projects/app/<a>/agent-1.jsonl'],
    files: {
      '/default/projects/app/<a>/agent-2.jsonl': 'abc',
      '/default/projects/app/<a>/agent-3.jsonl': 'ab',
      '/default/projects/app/<a>/<a>.jsonl': LINK,
      '/default/projects/app/<a>/result.txt': 'abcde',
    },
  },
  'conversation a in default filed under app 40d old /default/app/a/agent-2.jsonl',
);
found(
  'lines alone give an id its project, its age and its profile',
  {
    profiles: { work: {}, twin: { primary: 'work' } },
    typed: [{ project: '', age: null }, { age: 9 }, { age: 20 }].map((line) => ({ id: 'a', profile: 'twin', ...line })),
  },
  'traces a in work /app filed under app 9d old',
);
found(
  'a line may have neither project nor time',
  { typed: [{ id: 'a', project: '', age: null }, {}] },
  'traces a in default of no age',
);
found(
  'what the vault has of a lost transcript',
  { profiles: { work: {} }, leftovers: ['/vault/work/tasks/<a>/1', '/vault/work/plans/red-fox.md'] },
  'traces a in work 40d old',
);
found(
  'what a sweep has put in the trash, under the profile that it came from',
  { profiles: { work: {} }, trash: [{ files: { '/work/debug/<a>.txt': 'log', '/work/shares/x.zip': 'x' } }] },
  'traces a in work 40d old',
);
found(
  'a swept temp folder came from no profile',
  { trash: [{ files: { '/tmp/app/<a>': { out: 'x' } } }] },
  'traces a in default 40d old',
);
found(
  "nothing of a sweep's entry that has been erased from it",
  { trash: [{ files: { '/default/debug/<a>.txt': undefined } }] },
  '',
);
found(
  'a job alone, which has only the start of an id, is no session',
  { leftovers: ['/default/jobs/aaaaaaaa/state', '/vault/default/jobs/aaaaaaaa/state', '/default/shares/x.zip'] },
  '',
);
found(
  'a start of an id that fits a session and what is left of another is refused',
  { sessions: [{}], typed: ['a2'] },
  `exit 2: "aaaa" could be any of 2 sessions:
   a  default  A title
   a2  default`,
);
found(
  'a name finds a conversation in the trash, by reading it',
  { trash: [{ id: 'a', text: 'name:draft' }, { id: 'b' }], typed: ['c'], word: 'draft' },
  'trash a in default /app filed under app 40d old /trash/run/a/a.jsonl',
);

const listed = leftoverTable(({ inventory }, { under = false, kinds = ['conversation', 'trash'] }) => {
  const scope = { folder: '/app', under };
  return [[...sessionsIn(scope, inventory), ...leftoversIn(scope, kinds, inventory)].map(({ id }) => id).join(' ')];
});
const sessions = [{}, { id: 'b', age: 5 }, { id: 'c', project: '/app/docs', age: 9 }, { id: 'd', project: '/apple' }];
const leftovers = {
  leftovers: [
    BAK,
    { path: '/default/projects/app/<b>.jsonl.bak', age: 5 },
    '/default/projects/shop/<c>.jsonl.bak',
    '/default/projects/app/<f>/r',
  ],
  trash: [{ id: 'd' }, { id: 'e', project: '/app/docs' }],
};

listed("a project's sessions, newest first", { sessions }, 'b a');
listed('with `--under`, those of its subfolders too', { sessions, under: true }, 'b c a');
listed('what is left of its conversations, known by their place if they record no folder', leftovers, 'b a d');
listed('the trash alone', { ...leftovers, kinds: ['trash'] }, 'd');
listed('the trash only when it is asked for', { ...leftovers, kinds: ['conversation'] }, 'b a');
listed('a recorded folder counts before the place', { leftovers: [BAK], trash: [{ id: 'a', project: '/shop' }] }, '');

const left = { leftovers: [BAK, '/default/tasks/<a>/1'], trash: [{ id: 'a' }], typed: ['a'] };
goes(
  'what is left of an id goes for good like a session, unless a transcript has turned up',
  { ...left, inFull: true },
  `prune a in default | 9 freed | picked
   - erase /default/app/a.jsonl.bak
   - erase /default/tasks/a
   - erase /trash/run/a
   - forget a in /default/history.jsonl up to 40d ago
   ? idle a; facts /trash/run/a/a.jsonl; sessionless a
   vacate /trash/run`,
);
goes(
  'an ordinary removal takes only what is not in the trash already',
  { ...left, request: { permanent: false } },
  `prune a in default
   - trash /default/app/a.jsonl.bak
   - trash /default/tasks/a`,
);
goes(
  'it goes even while a disk is offline',
  { leftovers: [BAK], profiles: { usb: { availability: 'offline' } }, request: { permanent: false } },
  `prune a in default
   - trash /default/app/a.jsonl.bak`,
);

goes('a pin protects a session', { sessions: [{}], pinned: ['a'] }, 'a stays: it is pinned');
goes('and what is left of its conversation', { ...left, pinned: ['a'] }, 'a stays: it is pinned');
goes(
  'but not mere traces',
  { typed: ['a'], pinned: ['a'] },
  `prune a in default
   - forget a in /default/history.jsonl up to 40d ago`,
);
const newest = { rules: { newest: retain(undefined, { last: 1, per: 'all' }) }, clear: ['a', 'b'] };
goes(
  "what is left of a conversation takes no session's place among the newest",
  { ...newest, leftovers: [BAK], sessions: [{ id: 'b', age: 50 }] },
  `a stays: the rule "newest" retains it
   b stays: the rule "newest" retains it`,
);
goes(
  'but is ranked among the sessions',
  { ...newest, leftovers: [BAK], sessions: [{ id: 'b', age: 5 }] },
  `b stays: the rule "newest" retains it
   prune a in default
   - erase /default/app/a.jsonl.bak`,
);

test.run();
