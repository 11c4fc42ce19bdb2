// Which repository a folder is a worktree of, also after the worktree was removed.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { groupBy, memoize, once, unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { isWithin } from '../model/paths.js';
import type { Worktree } from '../model/session.js';
import type { Directories } from './directories.js';
import { branchesOf, checkoutAbove, isCheckout, repositoryOfWorktree, worktreesOf } from './git.js';

const CLIENT_WORKTREE = /(?<=.)\/\.claude\/worktrees\/.+$/s;
const USUAL_WORKTREE = /(?<=.)\/\.worktrees\/.+$/s;
const WORKTREES_FOLDER = /(?:^|[-._])worktrees?$/i;
/** Nearly every repository has one of these, so they point to none. */
const COMMON_BRANCHES: ReadonlySet<string> = new Set(['HEAD', 'main', 'master', 'trunk', 'dev', 'develop']);

export class Worktrees {
  /** The worktrees that this scan found on the disk. */
  readonly found: Worktree[] = [];
  private readonly remembered: ReadonlyMap<string, readonly Worktree[]>;
  private readonly branchesOf = memoize(branchesOf);
  private readonly worktreesOf = memoize(worktreesOf);

  constructor(
    private readonly directories: Directories,
    seenBefore: readonly Worktree[],
  ) {
    this.remembered = groupBy(seenBefore, ({ path }) => path);
  }

  /** The project that a working directory belongs to. A worktree inside its repository's folder is the repository's. */
  readonly projectOf = memoize((cwd: string): string => {
    const folder = this.directories.resolveProject(cwd.replace(CLIENT_WORKTREE, '').replace(/(?<=.)\/+$/, ''));
    const known = this.around(folder);
    if (known.length === 0) return this.repositoryByName(folder) ?? folder;
    return known.find(({ path, repository }) => isWithin(path, repository))?.repository ?? folder;
  });

  /** The worktree that a folder is in, by the disk and by what earlier runs saw. */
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

  /**
   * The living repositories of which a deleted folder may have been a worktree. `git worktree remove` leaves no record,
   * so this goes by branches and names, among the repositories nearby and those that `projects` are in.
   */
  suspectsAmong(projects: () => readonly string[]): (deleted: string, branch?: string) => string[] {
    const inUse = once(() => unique(projects().flatMap((folder) => this.repositoryAt(folder))));
    return (deleted, branch = 'HEAD') => {
      let parent = dirname(deleted);
      while (!existsSync(parent)) parent = dirname(parent);
      const nearby = this.repositoriesNear(parent);
      const candidates = unique([...nearby, ...inUse()]);
      const listing = candidates.filter((it) => this.worktreesOf(it).some((path) => isWithin(deleted, path)));
      if (listing.length > 0) return listing;

      // `git worktree add ../fix` names the branch after the folder.
      const names = deleted.slice(parent.length).split('/').filter(Boolean);
      const branches = [branch, names[0] ?? ''].filter((name) => !COMMON_BRANCHES.has(name));
      const withBranch = candidates.filter((it) => branches.some((name) => this.branchesOf(it).has(name)));
      if (withBranch.length > 0) return withBranch;

      // The branch is often deleted along with its worktree.
      const isNamedAsWorktree =
        deleted.split('/').some((name) => WORKTREES_FOLDER.test(name)) ||
        (!COMMON_BRANCHES.has(branch) && names.some((name) => name.endsWith(basename(branch))));
      if (!isNamedAsWorktree) return [];
      const namesakes = candidates.filter((it) => deleted.split('/').some((name) => name.startsWith(basename(it))));
      return unique([...namesakes, ...nearby]);
    };
  }

  /** The repository that a folder is in, and those directly in it. */
  private readonly repositoriesNear = memoize((folder: string): string[] => {
    const children = (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${folder}/${name}`)
      .filter((child) => this.directories.mayTouch(child) && isCheckout(child));
    return unique([folder, ...children].flatMap((it) => this.repositoryAt(it)));
  });

  /** One repository, or none. */
  private repositoryAt(folder: string): string[] {
    const checkout = checkoutAbove(folder);
    if (checkout === undefined) return [];
    const repository = this.directories.resolveProject(repositoryOfWorktree(checkout) ?? checkout);
    return this.directories.examine(repository).state === 'present' ? [repository] : [];
  }
}
