import {
  chmodSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  futimesSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
} from 'node:fs';
import { openSync, readlinkSync, readSync, symlinkSync, writeFileSync } from 'node:fs';
import { startAlike } from '../inventory/compare.js';
import { attempt, errorCode } from '../model/errors.js';
import type { CopyStep } from '../model/step.js';
import { PRIVATE_FILE, PRIVATE_FOLDER, syncFolder, writeDurably } from '../system/durable-files.js';
import { using, withRegularFile } from '../system/open-files.js';
import { treeAt } from '../system/trees.js';
import { Conflict } from './conflict.js';

const chunk = Buffer.allocUnsafe(1024 * 1024);
const NO_HARD_LINKS = new Set(['EXDEV', 'EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK']);

/** False where the file system cannot make one. */
export function tryHardLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (NO_HARD_LINKS.has(errorCode(error) ?? '')) return false;
    throw error;
  }
}

/** Copies as much as the file holds now, so one that is being appended to gives a true earlier state. */
export function copyVerified(from: string, to: string, prefix?: CopyStep['prefix']): void {
  const source = lstatSync(from);
  if (source.isSymbolicLink()) {
    symlinkSync(readlinkSync(from, 'buffer'), to);
    lutimesSync(to, source.atimeMs / 1000, source.mtimeMs / 1000);
    return;
  }
  const size = withRegularFile(from, (input) => {
    const stats = fstatSync(input);
    const { size, mtimeMs } = prefix ?? stats;
    using(openSync(to, 'wx', PRIVATE_FILE), (output) => {
      for (let at = 0; at < size;) {
        const read = readSync(input, chunk, 0, Math.min(chunk.length, size - at), at);
        if (read === 0) throw new Conflict(`${from} became shorter`);
        writeFileSync(output, chunk.subarray(0, read));
        at += read;
      }
      // A FAT disk has no modes to keep.
      attempt(() => fchmodSync(output, stats.mode & 0o777));
      futimesSync(output, stats.atimeMs / 1000, mtimeMs / 1000);
      fsyncSync(output);
    });
    return size;
  });
  if (!startAlike(from, to, size)) throw new Error(`the copy of ${from} differs from it`);
}

/** FIFOs and sockets hold no bytes, and are left out. One that is the whole tree becomes an empty file. */
export function copyTree(from: string, to: string): void {
  const tree = treeAt(from);
  if (!tree) throw new Conflict(`${from} is gone`);
  if (tree.problem !== undefined) throw new Error(tree.problem);
  const moved = (path: string): string => to + path.slice(from.length);
  for (const folder of tree.folders) mkdirSync(moved(folder), PRIVATE_FOLDER);
  for (const file of tree.files) {
    if (file.kind !== 'other') copyVerified(file.path, moved(file.path));
    else if (file.path === from) writeDurably(to, '');
  }
  for (const folder of tree.folders) {
    const { mode, atimeMs, mtimeMs } = lstatSync(folder);
    attempt(() => chmodSync(moved(folder), (mode & 0o777) | PRIVATE_FOLDER));
    lutimesSync(moved(folder), atimeMs / 1000, mtimeMs / 1000);
    syncFolder(moved(folder));
  }
}
