// Renames and removals that never replace anything.
import { chmodSync, lstatSync, readdirSync, renameSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { attempt, errorCode, isDenied } from '../model/errors.js';
import { PRIVATE_FOLDER } from '../system/durable-files.js';
import { exists } from '../system/trees.js';
import { InTheWay } from './conflict.js';
import { tryHardLink } from './copying.js';

/** A rename would silently replace a transcript that a client started a moment ago. A link refuses to. */
export function place(from: string, to: string): void {
  try {
    if (lstatSync(from).isFile() && tryHardLink(from, to)) unlinkSync(from);
    else renameIfFree(from, to);
  } catch (error) {
    throw errorCode(error) === 'EEXIST' || errorCode(error) === 'ENOTEMPTY' ? new InTheWay(to) : error;
  }
}

/** In one call, so that a file that a client puts at `from` meanwhile is not unlinked in the old one's place. */
export function renameIfFree(from: string, to: string): void {
  if (exists(to)) throw new InTheWay(to);
  renameSync(from, to);
}

/** Never follows a link. */
export function removeTree(path: string): void {
  if (!exists(path)) return;
  try {
    rmSync(path, { recursive: true });
  } catch (error) {
    if (!isDenied(error)) throw error;
    makeWritable(path);
    rmSync(path, { recursive: true });
  }
  // Node passes over some failures in silence.
  if (exists(path)) throw new Error(`${path} could not be removed`);
}

function makeWritable(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, PRIVATE_FOLDER);
  for (const name of readdirSync(path)) makeWritable(`${path}/${name}`);
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => rmdirSync(folder));
}
