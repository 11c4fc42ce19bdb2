// One file of the cache: private, checksummed, and written by a rename.
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { attempt } from '../model/errors.js';
import { folderOf } from '../model/paths.js';
import { withRegularFile } from './open-files.js';

/** Raise it when a cached answer would now come out differently. */
const VERSION = 'sessionctl cache 9';

function checksum(pieces: readonly (string | Uint8Array)[]): string {
  return pieces.reduce((hash, piece) => hash.update(piece), createHash('sha1').update(VERSION)).digest('hex');
}

const CHECKSUM_LENGTH = 40;

export const cacheFileFor = (folder: string, group: string): string => `${folder}/${checksum([group])}`;

/** Undefined for a file that is missing or damaged. */
export function readCacheFile(file: string): Buffer | undefined {
  const bytes = attempt(() => readFileSync(file));
  const content = bytes?.subarray(CHECKSUM_LENGTH);
  return content && bytes?.toString('latin1', 0, CHECKSUM_LENGTH) === checksum([content]) ? content : undefined;
}

/** The first bytes of the content, unchecked. */
export function startOfCacheFile(file: string, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(
    0,
    withRegularFile(file, (fd) => readSync(fd, bytes, 0, length, CHECKSUM_LENGTH)),
  );
}

/** If it cannot be written, the old file is removed. */
export function writeCacheFile(file: string, pieces: readonly Uint8Array[]): void {
  const temporary = `${file}.${process.pid}`;
  try {
    mkdirSync(folderOf(file), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, checksum(pieces), { mode: 0o600 });
    for (const piece of pieces) appendFileSync(temporary, piece);
    renameSync(temporary, file);
  } catch {
    for (const stale of [temporary, file]) attempt(() => rmSync(stale));
  }
}

export function dropCacheFilesOlderThan(folder: string, time: number): void {
  for (const name of attempt(() => readdirSync(folder)) ?? []) {
    const file = `${folder}/${name}`;
    attempt(() => lstatSync(file).mtimeMs < time && rmSync(file));
  }
}
