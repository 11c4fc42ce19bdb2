// Renames that never replace anything.
import { lstatSync, renameSync, unlinkSync } from 'node:fs';
import { errorCode } from '../model/errors.js';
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
