// Checks that read the disk before a file is removed. A failure to read is thrown, since it proves nothing.
import { basename, dirname } from 'node:path';
import { compareFiles } from '../inventory/compare.js';
import { type Comparison, type FileInfo, containsAll, isSameInode, type Tree } from '../model/files.js';
import { digestOfFile } from '../system/digests.js';
import { identityOf } from '../system/inodes.js';
import { fileAt, leadsThroughLink, treeAt } from '../system/trees.js';
import { Conflict } from './conflict.js';

export function wholeTreeAt(path: string): Tree | undefined {
  const tree = treeAt(path);
  if (tree?.problem !== undefined) throw new Error(tree.problem);
  return tree;
}

/** How the file at `holder` contains all of `file`; undefined if it does not. */
export function containment(holder: string, file: FileInfo): Comparison | undefined {
  const other = fileAt(holder);
  const comparison = other && !isItself(other, file) ? compareFiles(other, file) : undefined;
  return comparison && containsAll(comparison) ? comparison : undefined;
}

/**
 * A file would pass for its own copy through a linked or bind-mounted folder, or in another spelling on a disk that
 * ignores letter case. A hard link is a name of its own.
 */
function isItself(a: FileInfo, b: FileInfo): boolean {
  const nameOf = ({ path }: FileInfo): string => basename(path).normalize().toLowerCase();
  return isSameInode(a, b) && nameOf(a) === nameOf(b) && identityOf(dirname(a.path)) === identityOf(dirname(b.path));
}

/** Whether each byte of each file under `path` is in the same place under `twin`. */
export function isContainedIn(path: string, twin: string): boolean {
  const files = wholeTreeAt(path)?.files;
  if (!files || !fileAt(twin)) return false;
  return files.every((file) => {
    const other = twin + file.path.slice(path.length);
    const standsForFifo = file.size === 0 && fileAt(other)?.kind === 'other';
    return file.kind === 'other' || standsForFifo || containment(other, file)?.byBytes === true;
  });
}

export function areOneFile(a: string, b: string): boolean {
  const [first, second] = [fileAt(a), fileAt(b)];
  return first !== undefined && second !== undefined && isSameInode(first, second);
}

export function hasDigest(path: string, digest: string | undefined): boolean {
  return fileAt(path)?.kind === 'file' && digestOfFile(path) === digest;
}

/** Every planned path is a real one, so a link on the way was put there since. */
export function refuseLinks(folders: readonly string[]): void {
  for (const folder of folders) {
    if (leadsThroughLink(folder)) throw new Conflict(`${folder} leads through a symbolic link`);
  }
}
