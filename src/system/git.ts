// What git's own files say about repositories and their worktrees. Git itself is never run.
import { readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { attempt } from '../model/errors.js';
import { isFolder, listableNamesIn, readSmallFile } from './trees.js';

const textAt = (path: string): string => attempt(() => readSmallFile(path))?.toString() ?? '';

/** Whether the folder is the top of a repository or of a worktree. */
export function isCheckout(folder: string): boolean {
  return attempt(() => statSync(`${folder}/.git`, { throwIfNoEntry: false })) !== undefined;
}

/** For the top of a linked worktree: the main checkout, or the folder of a bare repository. */
export function repositoryOfWorktree(folder: string): string | undefined {
  const common = /^gitdir: (.+)\/worktrees\/[^/]+$/.exec(textAt(`${folder}/.git`).trim())?.[1];
  return common === undefined ? undefined : resolve(folder, common).replace(/(?<=.)\/\.git$/, '');
}

export function isLockedWorktree(folder: string): boolean {
  const own = /^gitdir: (.+)$/.exec(textAt(`${folder}/.git`).trim())?.[1];
  return own !== undefined && listableNamesIn(resolve(folder, own)).includes('locked');
}

/** The top of the repository or worktree that a folder is in. */
export function checkoutAbove(folder: string): string | undefined {
  if (isCheckout(folder)) return folder;
  return dirname(folder) === folder ? undefined : checkoutAbove(dirname(folder));
}

/** The git repository that a folder is in. For a linked worktree, the main checkout if there is one. */
export function repositoryAbove(folder: string): string | undefined {
  const checkout = checkoutAbove(folder);
  const main = checkout === undefined ? undefined : repositoryOfWorktree(checkout);
  return main !== undefined && isCheckout(main) ? main : checkout;
}

const gitFolderOf = (repository: string): string => (isCheckout(repository) ? `${repository}/.git` : repository);

/** The worktrees that a repository lists. One that was deleted by hand stays listed until `git worktree prune`. */
export function worktreesOf(repository: string): string[] {
  const list = `${gitFolderOf(repository)}/worktrees`;
  return listableNamesIn(list).flatMap((name) => {
    const link = textAt(`${list}/${name}/gitdir`).trim();
    return link === '' ? [] : dirname(resolve(list, name, link));
  });
}

export function hasReftable(repository: string): boolean {
  return isFolder(`${gitFolderOf(repository)}/reftable`);
}

/** None for a repository that `hasReftable`. */
export function branchesOf(repository: string): Set<string> {
  const git = gitFolderOf(repository);
  const loose = attempt(() => readdirSync(`${git}/refs/heads`, { recursive: true, encoding: 'utf8' })) ?? [];
  const packed = [...textAt(`${git}/packed-refs`).matchAll(/ refs\/heads\/(.+)/g)].map(([, name = '']) => name);
  return new Set([...loose, ...packed]);
}
