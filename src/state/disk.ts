// Durable reads and writes of sessionctl's own small files.
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, unlessMissing } from '../model/errors.js';
import { parseRecordText, recordText } from '../model/records.js';

export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

export function namesIn(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).sort();
}

/** Undefined when the file is missing or damaged. One of a newer format is refused. */
export function readRecordFile(path: string): Record<string, unknown> | undefined {
  const text = unlessMissing(() => readFileSync(path, 'utf8'));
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

/** Makes the renames in a folder outlast a power cut, where the file system can. */
export function syncFolder(path: string): void {
  try {
    unlessMissing(() => using(openSync(path, 'r'), fsyncSync));
  } catch (error) {
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  }
}

export function using<T>(fd: number, work: (fd: number) => T): T {
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}
