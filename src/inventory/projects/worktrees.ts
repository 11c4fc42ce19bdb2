// Which repository a folder is a worktree of, by the disk and by what earlier runs saw.
import { dirname } from 'node:path';
import { withoutWorktree } from '../../agents/names.js';
import { groupBy, memoize } from '../../model/collections.js';
import { isWithin } from '../../model/paths.js';
import type { Worktree } from '../../model/session.js';
import { isCheckout, repositoryOfWorktree } from '../../system/git.js';
import type { Directories } from './folder-state.js';

const USUAL_WORKTREE = /(?<=.)\/\.worktrees\/.+$/s;

export class Worktrees {
  /** The worktrees that this scan found on the disk. */
  readonly found: Worktree[] = [];
  private readonly remembered: ReadonlyMap<string, readonly Worktree[]>;

  constructor(
    private readonly directories: Directories,
    seenBefore: readonly Worktree[],
  ) {
    this.remembered = groupBy(seenBefore, ({ path }) => path);
  }

  /** The project that a working directory belongs to. A worktree inside its repository's folder is the repository's. */
  readonly projectOf = memoize((cwd: string): string => {
    const folder = this.directories.resolveProject(withoutWorktree(cwd).replace(/(?<=.)\/+$/, ''));
    const inside = this.around(folder).find(({ path, repository }) => isWithin(path, repository));
    return inside?.repository ?? this.repositoryByName(folder) ?? folder;
  });

  /** The worktree that a folder is in, once for each repository that has had one there. */
  readonly around = memoize((folder: string): readonly Worktree[] => {
    if (!folder.startsWith('/') || folder === '/') return [];
    if (!this.directories.mayTouch(folder) || !isCheckout(folder))
      return this.remembered.get(folder) ?? this.around(dirname(folder));
    const repository = repositoryOfWorktree(folder);
    if (repository === undefined) return [];
    const worktree = { path: folder, repository: this.directories.resolveProject(repository) };
    this.found.push(worktree);
    return [worktree, ...(this.remembered.get(folder) ?? [])];
  });

  /** People also keep the worktrees of several repositories in one `.worktrees`, in a folder that is no repository. */
  private repositoryByName(folder: string): string | undefined {
    const owner = folder.replace(USUAL_WORKTREE, '');
    if (owner === folder || this.directories.isHome(owner)) return undefined;
    return this.directories.examine(owner).state !== 'present' || isCheckout(owner) ? owner : undefined;
  }
}
