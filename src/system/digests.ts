import { createHash } from 'node:crypto';
import { bytesAt, withRegularFile } from './open-files.js';

const CHUNK = 64 * 1024;

/** The SHA-256 of a file, or of its first `length` bytes. */
export function digestOfFile(path: string, length = Infinity): string {
  const hash = createHash('sha256');
  withRegularFile(path, (fd) => {
    for (let at = 0, bytes; (bytes = bytesAt(fd, at, Math.min(CHUNK, length - at))).length > 0; at += bytes.length)
      hash.update(bytes);
  });
  return hash.digest('hex');
}
