import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';
import { cellsOf, changedIds, columnOf, idsOf, json } from './outputs.js';

const sorted = (sessions) => idsOf(sessions).sort();
const pathsOf = ({ actions }) => actions.flatMap(({ paths }) => paths).sort();
const rulesIn = (output) => /^(?:rules:\n)? {2}- name: .*\n(?: .*\n)+/m.exec(output)[0];

function someOfEach(home) {
  return {
    recent: home.session({ age: 10, entrypoint: 'sdk-cli' }),
    month: home.session({ age: 40 }),
    old: home.session({
      age: 91,
      profile: 'work',
      files: { 'SIDE/a': 'x'.repeat(5000), 'file-history/ID/a': 'y'.repeat(5000) },
    }),
    orphan: home.session({ age: 5, project: 'code/gone', orphan: true }),
    both: home.session({ age: 200, project: 'code/gone', orphan: true }),
    nowhere: home.session({ age: 5, cwd: null }),
    trace: home.write(`.claude/file-history/${uuidOf('gone')}/a@v1`, 'left', 3),
  };
}

test(
  'the default is 90 days; --orphaned and --traces replace it, and selectors that are named add up',
  inHome((home) => {
    const { recent, month, old, orphan, both } = someOfEach(home);
    for (const [flags, expected, traces = 0] of [
      ['', [old, both]],
      [' -o 30', [month, old, both]],
      [' --older-than 6mo', [both]],
      [' --orphaned', [orphan, both]],
      [' -o 90 --orphaned', [old, orphan, both]],
      [' --traces', [], 1],
      [' --orphaned --traces', [orphan, both], 1],
      [' --traces -o 90 -p work', [old]],
      [' --profile default', [both]],
      [' -o 7 --origin headless', [recent]],
    ]) {
      const planned = json(home, `prune${flags}`);
      assert.equal(changedIds(planned), sorted(expected), flags);
      assert.is(planned.actions.filter(({ type }) => type === 'sweep').length, traces, flags);
    }
    for (const flags of ['-o 0', '-o -5', '-o 6m', '-p nobody', '-n --yes']) home.exits(2, `prune ${flags}`);
  }),
);

test(
  'it only lists until --yes; then it takes sessions whole, and undo gives back every byte',
  inHome((home) => {
    const { old, trace } = someOfEach(home);
    const before = home.snapshot();
    const output = home.ok('prune');
    assert.equal(cellsOf(output)[0], ['WHEN', 'PROFILE', 'SESSION ID', 'SIZE', 'DIRECTORY']);
    assert.match(columnOf(output, 'SIZE')[1], /^10\.\d KB$/);
    assert.match(output, /2 sessions, .*; 4 sessions untouched[^]*Pass --yes/);
    assert.equal(home.snapshot(), before);
    assert.match(home.ok('prune --yes --dry-run'), 'Pass --yes without --dry-run');
    assert.not(home.exists('.local'));

    assert.match(home.ok('prune -o 90 --traces --yes'), 'Moved 2 sessions and 1 leftover');
    assert.equal([old.path, trace].map(home.exists), [false, false]);
    assert.equal(home.snapshot('.claude-profiles'), {});
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'WHY appears when the reasons differ, and a session with two is listed once',
  inHome((home) => {
    someOfEach(home);
    assert.equal(columnOf(home.ok('prune -o 90 --orphaned'), 'WHY'), ['old, orphaned', 'old', 'orphaned']);
    const output = home.ok('prune --orphaned');
    assert.not.match(output, 'WHY');
    assert.equal(columnOf(output, 'DIRECTORY'), ['~/code/gone', '~/code/gone']);
    assert.match(output, 'sessionctl relink');
  }),
);

test(
  '-n limits the rows, 20 by default and 0 for all, but never what is removed',
  inHome((home) => {
    for (let age = 100; age < 122; age++) home.session({ age });
    assert.equal(
      ['', ' -n 3', ' --limit 0'].map((flags) => cellsOf(home.ok(`prune${flags}`)).length - 1),
      [20, 3, 22],
    );
    assert.not.match(home.ok('prune -n 1 -y --plain'), '│');
    assert.equal(home.snapshot(), {});
  }),
);

test(
  'traces are judged across profiles, listed by place, and left alone while fresh or while a profile is offline',
  inHome((home) => {
    const { id } = home.session({ profile: 'work' });
    home.write(`.claude/file-history/${id}/a@v1`, 'of a session elsewhere', 3);
    home.write(`.claude/session-env/${uuidOf('starting')}/starter`, '');
    home.write(`.claude/projects/x/${uuidOf('retired')}.jsonl.bak`, 'a last copy', 3);
    for (const seed of ['a', 'b']) home.write(`.claude/tasks/${uuidOf(seed)}/1.json`, '{}', 3);
    assert.equal(cellsOf(home.ok('prune --traces')), [
      ['PROFILE', 'WHERE', 'FILES', 'SIZE', 'WHAT IT HELD'],
      ['default', 'tasks', '2', '4 B', 'task lists'],
    ]);
    home.policy({ profiles: { disk: home.path('unplugged/claude') }, rules: [] });
    assert.match(home.ok('prune --traces -y'), /Nothing to prune[^]*offline/);
  }),
);

test(
  'the rules that it prints do the same, also beside rules with the same names',
  inHome((home) => {
    someOfEach(home);
    const own = 'rules:\n  - { name: traces, action: retain, match: { named: true } }\n';
    for (const flags of ['-o 30 --orphaned --traces', '-o 1.5 -p default --origin cli --permanent']) {
      home.policy(own);
      const byHand = pathsOf(json(home, `prune ${flags}`));
      home.policy(own + rulesIn(home.ok(`prune ${flags}`)));
      const actions = home.json('apply --dry-run').actions.filter(({ type }) => type === 'prune' || type === 'sweep');
      assert.equal(pathsOf({ actions }), byHand, flags);
    }
  }),
);

test(
  'what is retained, open or just written is spared, and a backup is pruned only with -p',
  inHome((home) => {
    const [plain, named, open] = [{}, { name: 'Plans' }, {}].map((options) => home.session({ age: 100, ...options }));
    home.policy([
      { name: 'named', action: 'retain', match: { named: true } },
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { id: plain.id } },
    ]);
    home.mkdir('.claude-profiles/backup');
    home.ok('apply');
    home.open(open);
    home.session({ age: 100, mtime: 0 });
    const output = home.ok('prune');
    for (const cause of [
      'Retained: 1 session by the policy',
      'Held: 1 session open in a running client',
      'Held: 1 session changed a moment ago',
    ]) {
      assert.match(output, cause);
    }
    assert.equal(columnOf(output, 'PROFILE'), ['default']);
    assert.equal(changedIds(json(home, 'prune --ignore-policy')), sorted([plain, named]));
    assert.equal(
      json(home, 'prune -p backup').actions.map(({ profile }) => profile),
      ['backup'],
    );
  }),
);

test(
  '--permanent skips the trash, and still needs --yes',
  inHome((home) => {
    const { path } = home.session({ age: 100 });
    assert.match(home.ok('prune --permanent'), 'Pass --yes to delete them for good');
    assert.ok(home.exists(path));
    assert.ok(json(home, 'prune --permanent -y').summary.freedBytes > 0);
    assert.equal(home.snapshot('.claude', TRASH), {});
  }),
);

test(
  'without a policy it prints a whole one, and beside a rule that it would beat it says so',
  inHome((home) => {
    const { id } = home.session({ age: 40 });
    home.policy(rulesIn(home.ok('prune -o 30')));
    assert.equal(home.verdicts([{ id }]), ['prune']);

    const own = 'rules:\n  - { name: app, action: prune, match: { project: ~/code/app, olderThan: 60d } }\n';
    for (const [days, code] of [
      [30, 2],
      [90, 0],
    ]) {
      home.policy(own);
      const output = home.ok(`prune -o ${days}`);
      assert.is(output.includes('would then be invalid: "app" waits 60d, but "old-sessions"'), code === 2);
      home.policy(own + rulesIn(output));
      home.exits(code, 'validate');
    }
  }),
);

test(
  'age runs from the last message, and a session of the desktop app goes only if --origin names it',
  inHome((home) => {
    const opened = home.session({ age: 100, mtime: 2 });
    home.session({ age: 2, mtime: 100 });
    const desktop = home.session({ age: 100, entrypoint: 'claude-desktop' });
    assert.equal(changedIds(json(home, 'prune')), [opened.id]);
    assert.equal(changedIds(json(home, 'prune --origin desktop')), [desktop.id]);
  }),
);

test(
  "a folder that is unmounted, another machine's or unrecorded makes no orphan",
  inHome((home) => {
    const gone = home.session({ project: 'code/gone', orphan: true });
    home.symlink('unplugged', 'disk');
    for (const cwd of [home.path('disk/app'), 'C:\\code\\app', null]) home.session({ cwd });
    assert.equal(changedIds(json(home, 'prune --orphaned')), [gone.id]);
  }),
);

test(
  'at 60 columns no line is too long',
  inHome((home) => {
    someOfEach(home);
    home.session({ age: 100, name: 'Plans' });
    home.policy([{ name: 'named', action: 'retain', match: { named: true } }]);
    for (const command of ['prune -o 30 --orphaned --traces --yes', 'undo']) {
      const lines = home.ok(command, { env: { COLUMNS: '60' } }).split('\n');
      assert.equal(
        lines.filter((line) => line.length > 60),
        [],
      );
    }
  }),
);

test.run();
