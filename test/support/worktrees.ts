// Real git worktrees, as the client makes them for subagents.
import { execFileSync } from 'node:child_process';

export function git(home, repository, ...args) {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...author, ...args], { cwd: home.mkdir(repository), env: home.env, stdio: 'pipe' });
}

/** Makes the repository too, if need be, with one file of 2 MB that is pushed to a remote beside it. */
export function addWorktree(home, repository, name) {
  if (!home.exists(`${repository}/.git`)) {
    home.write(`${repository}/data.bin`, 'x'.repeat(2e6));
    git(home, `${repository}.git`, 'init', '--bare');
    git(home, repository, 'init');
    git(home, repository, 'add', 'data.bin');
    git(home, repository, 'commit', '-m', 'Add data');
    git(home, repository, 'remote', 'add', 'origin', home.path(`${repository}.git`));
    git(home, repository, 'push', '-u', 'origin', 'HEAD');
  }
  git(home, repository, 'worktree', 'add', '-b', `worktree-${name}`, `.claude/worktrees/${name}`);
  return `${repository}/.claude/worktrees/${name}`;
}
