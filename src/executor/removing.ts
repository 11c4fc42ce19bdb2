// Deletes trees. Node's own `rm` will not do: in version 24 it empties what is mounted in a folder.
import { chmodSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { attempt, errorCode } from '../model/errors.js';
import { PRIVATE_FOLDER } from '../system/durable-files.js';
import { statusOf } from '../system/trees.js';

/** Never follows a link, and throws at a mount point. */
export function removeTree(path: string): void {
  const stats = statusOf(path);
  if (!stats) return;
  if (!stats.isDirectory()) {
    unlinkSync(path);
    return;
  }
  try {
    // A mount point answers EBUSY. Nothing else gives away a bind mount, which has the device of its surroundings.
    rmdirSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOTEMPTY') throw error;
    if ((stats.mode & PRIVATE_FOLDER) !== PRIVATE_FOLDER) chmodSync(path, PRIVATE_FOLDER);
    for (const name of readdirSync(path)) removeTree(`${path}/${name}`);
    rmdirSync(path);
  }
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => rmdirSync(folder));
}
