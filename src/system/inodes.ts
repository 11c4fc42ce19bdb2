// Which file a name stands for. `Stats.ino` is rounded above 2^53, where neighbours then pass for one file.
import { type BigIntStats, fstatSync, statSync } from 'node:fs';
import type { Inode } from '../model/files.js';

export function inodeOf({ ino }: BigIntStats): Inode {
  // Node hands the 64 bits over as a signed number.
  const exact = BigInt.asUintN(64, ino);
  return exact <= Number.MAX_SAFE_INTEGER ? Number(exact) : String(exact);
}

/** Equal for all names and descriptors of one file or folder. Follows a link, and throws when nothing is there. */
export function identityOf(file: string | number): string {
  const stats = typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
  return `${stats.dev}:${stats.ino}`;
}
