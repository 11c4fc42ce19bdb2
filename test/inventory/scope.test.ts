// A listing of one project reads little of the store, and must still say what a listing of all of it says.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../support/home.js';

function assertAgrees(home, project, length) {
  const own = home.json(['sessions', '-A', '-d', project]);
  const all = home.json('sessions -A -a');
  assert.equal(
    own,
    all.filter((session) => session.project === home.path(project)),
  );
  assert.is(own.length, length);
  return own.map(({ verdict }) => verdict);
}

const old = { name: 'old', action: 'prune', match: { olderThan: '1d' } };
const newest = (per) => ({ name: 'newest', action: 'retain', last: 1, per });
const budget = { name: 'budget', action: 'prune', maxCount: 1, per: 'profile' };

for (const [what, rules, verdicts] of [
  ['rules that stay within a project', [old, newest('project')], ['retain', 'prune']],
  ['the newest of all', [old, newest('all')], ['prune', 'prune']],
  ['a budget for the profile', [budget], ['prune', 'prune']],
  ['a budget beside a retain rule', [budget, newest('project')], ['retain', 'prune']],
  ['a budget that a retain rule beats', [budget, { name: 'all', action: 'retain' }], ['retain', 'retain']],
]) {
  test(
    `one project's verdicts are right under ${what}`,
    inHome((home) => {
      home.session({ project: 'code/other', age: 2 });
      for (const age of [3, 4]) home.session({ age });
      home.policy(rules);
      home.ok('sessions -a');
      assert.equal(assertAgrees(home, 'code/app', 2), verdicts);
    }),
  );
}

test(
  "it finds a project's sessions in any folder of the store, as they come",
  inHome((home) => {
    const other = home.session({ project: 'code/other' });
    home.session();
    assertAgrees(home, 'code/app', 1);
    home.session({ project: 'code/app/.claude/worktrees/fix' });
    home.symlink('code/app', 'shortcut');
    home.session({ cwd: home.path('shortcut'), profile: 'work' });
    assertAgrees(home, 'code/app', 3);

    const stray = home.session();
    home.write(other.path.replace(other.id, stray.id), home.read(stray.path), 2);
    home.remove(stray.path);
    assertAgrees(home, 'code/app', 4);
  }),
);

test(
  "in a worktree, the repository's other sessions count too",
  inHome((home) => {
    const worktree = 'code/app/.claude/worktrees/fix';
    home.session({ project: worktree, age: 4 });
    home.session({ age: 3 });
    home.policy([old, newest('project')]);
    home.ok('sessions -a');
    assert.equal(
      home.json(['sessions', '-d', worktree]).map(({ verdict }) => verdict),
      ['prune'],
    );
  }),
);

test.run();
