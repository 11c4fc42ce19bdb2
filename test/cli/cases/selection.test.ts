// What a rule takes and what it leaves, on stores that have misled other cleaners.
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY, TRASH } from '../../support/home.js';
import { DAY, exchanges, jsonl, uuidOf } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const ORPHANS = { name: 'orphans', action: 'prune', match: { orphaned: true } };
const TRACES = { name: 'traces', action: 'sweep', what: 'traces' };

const left = (home, sessions) => sessions.map(({ path }) => home.exists(path));

test(
  'age runs from the last message, past a later record without a timestamp and a fresh mtime',
  inHome((home) => {
    const session = home.session({ age: 47, mtime: 1, records: [{ type: 'cost-state' }] });
    home.policy([OLD]);
    const [decision] = home.json('apply').sessions;
    assert.equal([decision.verdict, decision.rule, decision.reason], ['prune', 'old', 'older than 30d (47d)']);
    assert.not(home.exists(session.path));
  }),
);

test(
  'facts come from the good lines of a damaged transcript, whose bytes stay as they are',
  inHome((home) => {
    const damaged = (age) => {
      const session = home.session({ age: 90 });
      const later = exchanges(['second'], { ...session.context, time: home.now - age * DAY });
      appendFileSync(session.path, `${'\0'.repeat(300)}\n${jsonl(later)}{"parentUuid":null,"type":"us`);
      home.age(session.path, 5);
      return { ...session, bytes: home.read(session.path) };
    };
    const [recent, old] = [damaged(5), damaged(40)];
    home.policy([{ ...OLD, match: { olderThan: '30d', turns: { min: 2, max: 2 }, project: '~/code/app' } }]);
    home.ok('apply');
    assert.is(home.read(recent.path), recent.bytes);
    assert.not(home.exists(old.path));
    assert.ok(Object.values(home.snapshot(TRASH)).includes(old.bytes));
  }),
);

test(
  'a quiet project keeps its own newest sessions beside a busy one',
  inHome((home) => {
    const busy = Array.from({ length: 9 }, (_, at) => home.session({ project: 'code/busy', age: 40 + at }));
    const quiet = Array.from({ length: 6 }, (_, at) => home.session({ project: 'code/quiet', age: 200 + at }));
    home.policy([OLD, { name: 'recent', action: 'retain', last: 5, per: 'project' }]);
    home.ok('apply');
    assert.equal(left(home, busy), [true, true, true, true, true, false, false, false, false]);
    assert.equal(left(home, quiet), [true, true, true, true, true, false]);
  }),
);

test(
  'of two projects that share a store folder, only the one that is gone has orphans',
  inHome((home) => {
    const sessions = [home.session({ project: 'code/a-b' }), home.session({ project: 'code/a/b', orphan: true })];
    assert.is(sessions[0].side.slice(0, -36), sessions[1].side.slice(0, -36));
    home.policy([ORPHANS]);
    home.ok('apply');
    assert.equal(left(home, sessions), [true, false]);
  }),
);

test(
  "a removed worktree's session belongs to its repository",
  inHome((home) => {
    home.mkdir('code/repo');
    const session = home.session({ cwd: home.path('code/repo/.claude/worktrees/x'), age: 40 });
    home.policy([ORPHANS]);
    assert.equal(home.verdicts([session]), ['keep']);
    home.policy([OLD, { name: 'repo', action: 'retain', match: { project: '~/code/repo' } }]);
    assert.equal(home.verdicts([session]), ['retain']);
    home.policy([{ ...OLD, match: { project: '~/code/repo' } }]);
    assert.equal(home.verdicts([session]), ['prune']);
  }),
);

test(
  'a folder on an absent disk, on another machine or not recorded makes no orphan',
  inHome((home) => {
    const sessions = ['/Volumes/ext/app', 'C:\\src\\app', null].map((cwd) => home.session({ cwd }));
    home.policy([ORPHANS]);
    assert.equal(home.json('apply').actions, []);
    assert.equal(home.verdicts(sessions), ['keep', 'keep', 'keep']);
  }),
);

test(
  "an orphaned project's sessions go, and its memory stays",
  inHome((home) => {
    const session = home.session({ orphan: true });
    home.write(`${session.side}/tool-results/a.txt`, 'result', 2);
    const memory = home.write(`${session.side}/../memory/MEMORY.md`, '- a fact\n', 400);
    home.policy([ORPHANS, { ...TRACES, what: ['traces', 'caches'] }]);
    home.ok('apply');
    assert.equal(
      Object.keys(home.snapshot()).map((path) => home.path(path)),
      [memory],
    );
  }),
);

test(
  'a sweep leaves the files of a session that is starting, or whose transcript is in another profile',
  inHome((home) => {
    const elsewhere = home.session({ profile: 'work' });
    const staying = [
      home.write(`.claude/session-env/${uuidOf('starting')}/starter`, 'x', 1 / 1440),
      home.age(home.mkdir(`.claude/session-env/${uuidOf('empty')}`), 1 / 1440),
      home.write(`.claude/file-history/${elsewhere.id}/v1`, 'x', 50),
    ];
    const trace = home.write(`.claude/file-history/${uuidOf('gone')}/v1`, 'x', 50);
    home.policy([TRACES]);
    home.ok('apply');
    assert.equal([...staying, trace].map(home.exists), [true, true, true, false]);
  }),
);

test(
  'a job folder stays while any session starts with its name',
  inHome((home) => {
    const ids = ['1', '2'].map((last) => `abcdef12-0000-4000-8000-00000000000${last}`);
    const sessions = [home.session({ id: ids[0], age: 40 }), home.session({ id: ids[1] })];
    const job = home.write('.claude/jobs/abcdef12/state.json', '{}', 40);
    home.policy([OLD, TRACES]);
    home.ok('apply');
    assert.equal([...left(home, sessions), home.exists(job)], [false, true, true]);
    assert.equal(home.json('apply').actions, []);
  }),
);

test(
  'a session is held by a running client, but not by the entry of a dead one',
  inHome((home) => {
    const [stale, open] = [home.session({ age: 40 }), home.session({ age: 40 })];
    home.open(stale, spawnSync('true').pid);
    home.open(open);
    home.policy([OLD]);
    assert.equal(home.verdicts([stale, open]), ['prune', 'held']);
    home.ok('apply');
    assert.equal(left(home, [stale, open]), [false, true]);
  }),
);

test(
  'a session that is due for the archive and for leaving it goes in one run',
  inHome((home) => {
    const [due, overdue] = [70, 400].map((age) => home.session({ age, files: { 'file-history/ID/v1': `of ${age}` } }));
    home.policy([
      { name: 'shelve', action: 'archive', match: { olderThan: '60d' } },
      { name: 'ancient', action: 'prune', match: { archived: true, olderThan: '1y' } },
    ]);
    const before = home.snapshot();
    assert.equal(home.verdicts([due, overdue]), ['archive', 'prune']);
    assert.is(home.json('apply').summary.skipped, 0);
    assert.equal(home.json('apply').actions, []);
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  "a scheduled task's runs have its name, and take no place among a project's newest",
  inHome((home) => {
    const conversations = [200, 210].map((age) => home.session({ age, turns: 5 }));
    const prompts = [
      '<scheduled-task name="daily-report" file="/tasks/daily.md">\nWrite the report.\n</scheduled-task>',
    ];
    for (let age = 1; age <= 12; age++) home.session({ age, prompts, entrypoint: 'claude-desktop' });
    home.ok('init --preset tidy');
    assert.equal(home.verdicts(conversations), ['retain', 'retain']);
    const [{ title, origin }] = home.json('sessions -a');
    assert.equal([title, origin], ['daily-report', 'desktop']);
  }),
);

test(
  "a rule that archives the desktop app's sessions packs them too, and no other rule prunes them",
  inHome((home) => {
    const session = home.session({ entrypoint: 'claude-desktop', age: 50 });
    home.policy([
      { name: 'pack', action: 'archive', compress: true, match: [{ origin: 'desktop' }, { olderThan: '1d' }] },
      { name: 'old', action: 'prune', match: { archived: true } },
    ]);
    home.ok('apply');
    assert.match(home.json('sessions -a')[0].path, '.tar.br/');
    assert.equal(home.verdicts([session]), ['keep']);
  }),
);

test(
  'a session is packed after its prune was undone, and is otherwise held like one that was restored',
  inHome((home) => {
    const [undone, restored] = [home.session({ age: 200 }), home.session({ age: 50 })];
    home.ok(`clear ${restored.id} --yes`);
    home.ok(`restore ${restored.id}`);
    home.ok('prune -o 90 --yes');
    home.ok('undo');
    home.ok('init');
    home.policy(`${home
      .read(POLICY)
      .replace('last: 3', 'last: 1')
      .replace(/^tests:[^]*/m, '')}
  - { name: old, action: prune, match: { archived: true, olderThan: 180d } }`);
    home.session();
    home.ok('apply');
    assert.match(home.json('sessions -a').find(({ id }) => id === undone.id).path, '.tar.br/');
    assert.equal(home.verdicts([undone, restored], { days: 13 }), ['held', 'held']);
    assert.equal(home.verdicts([undone, restored], { days: 15 }), ['prune', 'archive']);

    home.ok(`restore ${undone.id}`, { days: 1 });
    assert.equal(home.verdicts([undone], { days: 2 }), ['held']);
  }),
);

test.run();
