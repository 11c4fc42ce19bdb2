// Durable reads and writes of sessionctl's own small files.
import { constants, fsyncSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, isMissing, unlessMissing } from '../model/errors.js';
import { parseRecordText, recordText } from '../model/stored/records.js';
import { using, withRegularFile } from './open-files.js';

export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Undefined when the file is missing or damaged. One of a newer format is refused. */
export function readRecordFile(path: string): Record<string, unknown> | undefined {
  const text = unlessMissing(() => withRegularFile(path, (fd) => readFileSync(fd, 'utf8')));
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
