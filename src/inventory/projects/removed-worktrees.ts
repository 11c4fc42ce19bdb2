// Guesses whether a deleted folder was a worktree, since `git worktree remove` leaves no record. A guess only protects.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { memoize, once, unique } from '../../model/collections.js';
import { isWithin } from '../../model/paths.js';
import { branchesOf, checkoutAbove, hasReftable, repositoryOfWorktree, worktreesOf } from '../../system/git.js';
import { listableEntriesIn } from '../../system/trees.js';
import type { Directories } from './folder-state.js';

/** From a folder such as `worktrees`, `.worktrees` or `app-worktrees` to the path's end. */
const IN_WORKTREES_FOLDER = /\/(?:[^/]*[-._])?worktrees?\/.*/is;
/** Nearly every repository has one of these, so they point to none. */
const COMMON_BRANCHES: ReadonlySet<string> = new Set(['HEAD', 'main', 'master', 'trunk', 'dev', 'develop']);

export class RemovedWorktrees {
  private readonly branchesOf = memoize(branchesOf);
  private readonly worktreesOf = memoize(worktreesOf);

  /** The candidates are the living repositories near the deleted folder, and those that `foldersInUse` are in. */
  constructor(
    private readonly directories: Directories,
    private readonly foldersInUse: () => readonly string[],
  ) {}

  /** The repositories that still list the folder, as they do one that was deleted by hand. */
  readonly listing = memoize((deleted: string): string[] =>
    this.candidatesFor(deleted).filter((it) => this.worktreesOf(it).some((path) => isWithin(deleted, path))),
  );

  /** The repositories that still list the folder, else those that have the session's branch. */
  byGit(deleted: string, branch = 'HEAD'): string[] {
    if (this.listing(deleted).length > 0) return this.listing(deleted);
    // `git worktree add ../fix` names the branch after the folder.
    const branches = [branch, ...missingNamesOf(deleted).slice(0, 1)].filter((name) => !COMMON_BRANCHES.has(name));
    return this.candidatesFor(deleted).filter((it) => branches.some((name) => this.branchesOf(it).has(name)));
  }

  /** The branch often goes with its worktree. Then only the folder's name tells, and not of which repository. */
  byName(deleted: string, branch = 'HEAD'): string[] {
    const isNamedAfterBranch =
      !COMMON_BRANCHES.has(branch) && missingNamesOf(deleted).some((name) => name.endsWith(basename(branch)));
    if (!isNamedAfterBranch && !IN_WORKTREES_FOLDER.test(deleted)) return [];
    const namesakes = this.inUse().filter((it) => deleted.includes(`/${basename(it)}`));
    return unique([...namesakes, ...this.near(deleted)]);
  }

  /** With git's reftable format the client records every branch as `HEAD`, so nothing rules such a repository out. */
  hidingBranches(deleted: string, branch = 'HEAD'): string[] {
    return branch === 'HEAD' ? this.candidatesFor(deleted).filter(hasReftable) : [];
  }

  private readonly candidatesFor = memoize((deleted: string) => unique([...this.near(deleted), ...this.inUse()]));

  private readonly inUse = once(() => unique(this.foldersInUse().flatMap((folder) => this.repositoryAround(folder))));

  private near(deleted: string): string[] {
    const parents = [deleted, deleted.replace(IN_WORKTREES_FOLDER, '') || '/'].map(nearestExisting);
    return unique(parents.flatMap(this.repositoriesAt));
  }

  /** The repository that a folder is in, and those directly in it. */
  private readonly repositoriesAt = memoize((folder: string): string[] => {
    const children = listableEntriesIn(folder)
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${folder}/${name}`);
    return unique([folder, ...children].flatMap((it) => this.repositoryAround(it)));
  });

  /** One living repository, or none. */
  private repositoryAround(folder: string): string[] {
    const checkout = this.directories.isPresent(folder) ? checkoutAbove(folder) : undefined;
    if (checkout === undefined) return [];
    const repository = this.directories.resolveProject(repositoryOfWorktree(checkout) ?? checkout);
    return this.directories.isPresent(repository) ? [repository] : [];
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function missingNamesOf(path: string): string[] {
  return path.slice(nearestExisting(path).length).split('/').filter(Boolean);
}
