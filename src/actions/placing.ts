// Renames and removals that never replace anything.
import { lstatSync, renameSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { compareFiles } from '../inventory/compare.js';
import { fileAt, statusOf, treeAt } from '../inventory/trees.js';
import { attempt, errorCode } from '../model/errors.js';
import { holdsAll } from '../model/files.js';
import { Conflict } from './conflict.js';
import { tryHardLink } from './copying.js';

export function exists(path: string): boolean {
  return statusOf(path) !== undefined;
}

/** A rename would silently replace a transcript that a client started a moment ago. A link refuses to. */
export function place(from: string, to: string): void {
  try {
    if (lstatSync(from).isFile() && tryHardLink(from, to)) unlinkSync(from);
    else if (exists(to)) throw new Conflict(`${to} is in the way`);
    else renameSync(from, to);
  } catch (error) {
    throw errorCode(error) === 'EEXIST' ? new Conflict(`${to} is in the way`) : error;
  }
}

/** Never follows a link. */
export function removeTree(path: string): void {
  if (exists(path)) rmSync(path, { recursive: true });
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => rmdirSync(folder));
}

/** Whether each byte of each file under `path` is in the same place under `twin`. */
export function isContainedIn(path: string, twin: string): boolean {
  const tree = treeAt(path);
  if (!tree || tree.problem !== undefined || !exists(twin)) return false;
  return tree.files.every((file) => {
    const other = fileAt(twin + file.path.slice(path.length));
    const comparison = other && compareFiles(other, file);
    return comparison !== undefined && comparison.byBytes && holdsAll(comparison);
  });
}
