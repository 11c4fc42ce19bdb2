// Worktrees made and removed by the real git.
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { projectFolder, PRUNE_OLD } from './support.js';

const REPOSITORY = 'code/app';
const ORPHANS = { name: 'orphans', action: 'prune', match: { orphaned: true } };
const RETAIN = { name: 'keep', action: 'retain', match: { project: '~/code/app' } };

function git(home, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const env = { ...home.env, GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('git', [...identity, ...args], { cwd: home.mkdir(REPOSITORY), env, stdio: 'pipe' });
}

/** A repository, a worktree of it, and a session that ran there. Git records a detached head as `HEAD`. */
function inWorktree(home, path, { branch = 'fix', below = '', ...options } = {}) {
  git(home, 'init', '--initial-branch=main');
  git(home, 'commit', '--allow-empty', '-m', 'first');
  git(home, 'worktree', 'add', ...(branch === 'HEAD' ? ['--detach'] : ['-b', branch]), home.path(path));
  return home.session({ project: path + below, branch, age: 50, ...options });
}

function verdictUnder(home, rules, session) {
  home.policy(rules);
  return home.verdicts([session])[0];
}

const remove = (home, path) => git(home, 'worktree', 'remove', '--force', home.path(path));
const projectOf = (home) => home.json('sessions -a')[0].project;

function runOnce(home) {
  home.policy([{ ...PRUNE_OLD, match: { olderThan: '10y' } }]);
  home.ok('apply');
}

for (const path of ['code/app/.worktrees/fix', 'code/app/.claude/worktrees/x']) {
  test(
    `${path} is the repository's, before and after its removal`,
    inHome((home) => {
      const session = inWorktree(home, path, { below: '/web' });
      assert.is(projectOf(home), home.path(REPOSITORY));
      remove(home, path);
      assert.is(projectOf(home), home.path(REPOSITORY));
      assert.is(verdictUnder(home, [ORPHANS], session), 'keep');
      home.remove(REPOSITORY);
      home.mkdir('code/other');
      assert.is(verdictUnder(home, [ORPHANS], session), 'prune');
    }),
  );
}

test(
  "a worktree anywhere inside the repository is the repository's, and stays so once a run has seen it",
  inHome((home) => {
    inWorktree(home, 'code/app/trees/one', { branch: 'HEAD' });
    runOnce(home);
    remove(home, 'code/app/trees/one');
    assert.is(projectOf(home), home.path(REPOSITORY));
  }),
);

test(
  "a living worktree elsewhere is a project of its own, which the repository's name protects and never selects",
  inHome((home) => {
    const session = inWorktree(home, 'trees/one');
    assert.is(projectOf(home), home.path('trees/one'));
    assert.is(verdictUnder(home, [RETAIN, PRUNE_OLD], session), 'retain');
    assert.is(verdictUnder(home, [{ ...PRUNE_OLD, match: RETAIN.match }], session), 'keep');
  }),
);

const deleteBranch = (home, path, branch) => {
  remove(home, path);
  git(home, 'branch', '-D', branch);
};
const packBranch = (home, path) => {
  remove(home, path);
  git(home, 'pack-refs', '--all');
};
const afterRun = (home, path) => {
  runOnce(home);
  remove(home, path);
  runOnce(home);
};

for (const [how, path, branch, removal] of [
  ['that a run saw', 'far/away', 'HEAD', afterRun],
  ['that git still lists', 'code/spare', 'HEAD', (home, path) => home.remove(path)],
  ['whose branch lives', 'code/spare', 'bug/login', remove],
  ['whose branch is packed', 'code/spare', 'bug/login', packBranch],
  ['that had the name of its deleted branch', 'code/fix', 'fix', deleteBranch],
  ['from a folder of worktrees', 'code/.worktrees/one', 'bug/login', deleteBranch],
]) {
  test(
    `a removed worktree ${how} is no orphan while its repository lives`,
    inHome((home) => {
      const session = inWorktree(home, path, { branch, below: '/web' });
      for (const keepsParentInUse of ['far/other', 'code/other', 'code/.worktrees/two']) home.mkdir(keepsParentInUse);
      removal(home, path, branch);
      assert.is(verdictUnder(home, [ORPHANS], session), 'keep');
      assert.is(verdictUnder(home, [RETAIN, PRUNE_OLD], session), 'retain');
      home.remove(REPOSITORY);
      assert.is(verdictUnder(home, [ORPHANS], session), 'prune');
    }),
  );
}

test(
  'a removed worktree far from its repository is known by its branch, or by what the client recorded',
  inHome((home) => {
    const byBranch = inWorktree(home, 'far/one', { branch: 'bug/login' });
    const worktreeSession = { originalCwd: home.path(REPOSITORY), worktreePath: home.path('far/two') };
    const byRecord = home.session({
      project: 'far/two',
      orphan: true,
      records: [{ type: 'worktree-state', worktreeSession }],
    });
    home.session({ project: REPOSITORY });
    remove(home, 'far/one');
    home.policy([ORPHANS]);
    for (const pass of ['cold', 'warm']) {
      const grouped = home.json(['sessions', '-d', REPOSITORY]).map(({ id }) => id);
      assert.equal([grouped.includes(byBranch.id), grouped.includes(byRecord.id)], [false, true], pass);
      const listed = ['far/one', 'far/two'].map((folder) => home.json(['sessions', '-d', folder])[0].verdict);
      assert.equal(listed, ['keep', 'keep'], pass);
      assert.equal(home.verdicts([byBranch, byRecord]), ['keep', 'keep'], pass);
    }
  }),
);

test(
  'a removed worktree is no orphan after its repository was renamed',
  inHome((home) => {
    const session = inWorktree(home, 'code/fix');
    afterRun(home, 'code/fix');
    renameSync(home.path(REPOSITORY), home.path('code/shop'));
    assert.is(verdictUnder(home, [ORPHANS], session), 'keep');
  }),
);

test(
  'a repository with reftable, where the client records no branch, protects a folder that no run has seen',
  inHome((home) => {
    const session = inWorktree(home, 'code/spare', { branch: 'HEAD' });
    const seen = home.session({ project: 'code/notes', branch: 'HEAD' });
    remove(home, 'code/spare');
    runOnce(home);
    home.remove('code/notes');
    const gone = home.session({ project: 'code/gone', orphan: true });
    assert.is(verdictUnder(home, [ORPHANS], session), 'prune');
    // Git before 2.45 cannot make such a repository.
    home.write(`${REPOSITORY}/.git/reftable/tables.list`, '');
    assert.equal(home.verdicts([session, seen, gone]), ['keep', 'prune', 'prune']);
    assert.is(verdictUnder(home, [RETAIN, PRUNE_OLD], session), 'retain');
  }),
);

for (const [how, removal] of [
  ['that lives', () => {}],
  ['that a run saw', afterRun],
  ['that git still lists', (home, path) => home.remove(path)],
]) {
  test(
    `sessions and resume have a worktree ${how} under its repository, and clear does not`,
    inHome((home) => {
      const { id } = inWorktree(home, 'code/app-a');
      removal(home, 'code/app-a');
      const inRepository = { cwd: REPOSITORY };
      const listed = () => home.json('sessions', inRepository).map((it) => it.id);
      assert.equal([listed(), listed()], [[id], [id]]);
      const own = home.session({ project: REPOSITORY, age: 60 });
      home.session({ project: 'code/other' });
      assert.match(home.exits(2, 'resume', inRepository).output, id);
      home.ok('clear --all --yes', inRepository);
      assert.equal([home.exists(own.path), listed()], [false, [id]]);
    }),
  );
}

test(
  'a deleted project beside a repository is an orphan',
  inHome((home) => {
    inWorktree(home, 'code/fix');
    const sessions = ['main', 'other-work'].map((branch) =>
      home.session({ project: 'code/gone', orphan: true, branch }),
    );
    home.policy([ORPHANS]);
    assert.equal(home.verdicts(sessions), ['prune', 'prune']);
  }),
);

test(
  "a relink of the repository keeps a worktree's sessions under the worktree",
  inHome((home) => {
    const { id } = inWorktree(home, 'code/app/.worktrees/fix');
    renameSync(home.path(REPOSITORY), home.path('code/shop'));
    home.ok('relink code/app code/shop');
    assert.ok(home.exists(`${projectFolder(home, 'code/shop/.worktrees/fix')}/${id}.jsonl`));
    assert.is(projectOf(home), home.path('code/shop'));
  }),
);

test.run();
