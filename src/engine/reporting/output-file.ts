import { appendFileSync, chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isTranscriptPath } from '../../agents/names.js';
import { errorMessage, isDiskFull, UserError } from '../../model/errors.js';
import { realPathOf } from '../../system/trees.js';

/** Each of these may be a regular file that the shell has opened, which a rename would not reach. */
const OPEN_STREAM = /^\/dev\/(?:stdout|stderr|fd\/\d+)$/;

/**
 * Replaces a file in one rename, so that no reader sees half of it. The file is private afterwards, unless `keepsMode`
 * leaves an existing one as it was, for a collector that runs as another user.
 */
export function writeOutputFile(path: string, content: string, { keepsMode = false } = {}): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    if (existing && (/\.ya?ml$/i.test(path) || isTranscriptPath(path.toLowerCase())))
      throw new Error('it may be a policy or a transcript');
    if (OPEN_STREAM.test(path) || (existing && !existing.isFile())) appendFileSync(path, content);
    else replace(realPathOf(path), content, existing && keepsMode ? existing.mode & 0o777 : 0o600);
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw new UserError(`${path} cannot be written: ${errorMessage(error)}`);
  }
}

function replace(path: string, content: string, mode: number): void {
  const draft = `${path}.${process.pid}.new`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    // The umask would take from the mode what lets a collector read the file.
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
