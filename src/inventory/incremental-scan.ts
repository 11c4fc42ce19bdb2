// Brings a cached reading up to date, reading only what was appended where that is safe.
import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';
import { readerOf } from '../agents/index.js';
import { errorCode, errorMessage } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { versionOf } from '../system/cache.js';
import { withRegularFile } from '../system/open-files.js';
import { LF } from '../agents/json-lines.js';
import type { Scanned, ScanResult } from './scan-result.js';

const SMALL_FILE = 128 * 1024;
const SAMPLE = 2048;
const sample = Buffer.allocUnsafe(2 * SAMPLE);

export interface ScanJob {
  file: FileInfo;
  earlier: Scanned | undefined;
}

/** Takes files of one name, size and mtime. A large one whose ends are those of the first is its copy, and is not read. */
export function scanTranscript(alike: readonly ScanJob[]): [path: string, result: ScanResult][] {
  let original: Scanned | undefined;
  return alike.map((job) => {
    const result = scanFile(job, original);
    if ('reading' in result && result.size > SMALL_FILE) original ??= result;
    return [job.file.path, result];
  });
}

function scanFile({ file, earlier }: ScanJob, original: Scanned | undefined): ScanResult {
  if (file.kind !== 'file')
    return { problem: `it is ${file.kind === 'link' ? 'a symbolic link' : 'not a regular file'}` };
  try {
    const fingerprint = fingerprintOf(file.path, file.size);
    // One that was read before and has changed since is no fresh copy.
    const isCopy = fingerprint === original?.fingerprint && !earlier?.version.startsWith(`${file.ino}:`);
    const start = !isCopy && earlier && wasAppendedTo(file, earlier) ? earlier : undefined;
    const reading = isCopy
      ? original.reading
      : readerOf(file.path).read(file.path, file.size, start?.size, start?.reading);
    return { version: versionOf(file), size: file.size, fingerprint, reading };
  } catch (error) {
    return { problem: errorCode(error) ?? errorMessage(error) };
  }
}

function wasAppendedTo(file: FileInfo, { version, size, fingerprint, reading }: Scanned): boolean {
  if (reading.isProvisional) return false;
  if (!version.startsWith(`${file.ino}:`) || file.size <= size || !fingerprint.startsWith('+')) return false;
  return fingerprintOf(file.path, size) === fingerprint;
}

function fingerprintOf(path: string, size: number): string {
  const length = Math.min(SAMPLE, size);
  const read = withRegularFile(
    path,
    (fd) => readSync(fd, sample, 0, length, 0) + readSync(fd, sample, length, length, size - length),
  );
  const hash = createHash('sha1').update(sample.subarray(0, read)).digest('base64url').slice(0, 12);
  return `${sample[read - 1] === LF ? '+' : '-'}${hash}`;
}
