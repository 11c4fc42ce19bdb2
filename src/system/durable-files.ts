// Durable reads and writes of sessionctl's own small files.
import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, EXIT, isMissing, unlessMissing, UserError } from '../model/errors.js';
import { parseRecordText, recordText } from '../model/records.js';

export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

export function namesIn(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).sort();
}

/** With links resolved as far as the path exists. */
export function resolved(path: string): string {
  return unlessMissing(() => realpathSync.native(path)) ?? join(resolved(dirname(path)), basename(path));
}

/** Never waits for a FIFO to be written to. */
export function reading<T>(path: string, read: (fd: number) => T): T {
  return using(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), (fd) => {
    if (!fstatSync(fd).isFile()) throw new UserError(`${path} is not a regular file`, EXIT.failed);
    return read(fd);
  });
}

/** Undefined when the file is missing or damaged. One of a newer format is refused. */
export function readRecordFile(path: string): Record<string, unknown> | undefined {
  const text = unlessMissing(() => reading(path, (fd) => readFileSync(fd, 'utf8')));
  return text === undefined ? undefined : parseRecordText(text, path);
}

export function writeRecordFile(path: string, fields: Record<string, unknown>): void {
  makeFolder(dirname(path));
  writeDurably(`${path}.new`, recordText(fields));
  renameSync(`${path}.new`, path);
  syncFolder(dirname(path));
}

export function writeDurably(path: string, content: string | Buffer): void {
  using(openSync(path, 'w', PRIVATE_FILE), (fd) => {
    writeFileSync(fd, content);
    fsyncSync(fd);
  });
}

/** Makes the renames in a folder outlast a power cut, where the file system can; for one that is gone, its going. */
export function syncFolder(path: string): void {
  try {
    using(openSync(path, constants.O_RDONLY | constants.O_DIRECTORY), fsyncSync);
  } catch (error) {
    if (isMissing(error)) syncFolder(dirname(path));
    else if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  }
}

export function using<T>(fd: number, work: (fd: number) => T): T {
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}
