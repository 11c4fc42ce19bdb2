// Durable reads and writes of sessionctl's own small files.
import { constants, fsyncSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, isMissing, unlessMissing } from '../model/errors.js';
import { using, withRegularFile } from './open-files.js';

export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Undefined when the file is missing. */
export function readText(path: string): string | undefined {
  return unlessMissing(() => withRegularFile(path, (fd) => readFileSync(fd, 'utf8')));
}

export function replaceDurably(path: string, text: string): void {
  makeFolder(dirname(path));
  writeDurably(`${path}.new`, text);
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
