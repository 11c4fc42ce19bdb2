import { createHash } from 'node:crypto';
import { withBytes } from './file-bytes.js';

const CHUNK = 64 * 1024;

/** The SHA-256 of a file in a folder or a pack, or of its first `length` bytes. */
export function digestOfFile(path: string, length = Infinity): string {
  const hash = createHash('sha256');
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK, length));
  withBytes(path, (bytes) => {
    for (let at = 0, size; (size = bytes.read(buffer, 0, Math.min(CHUNK, length - at), at)) > 0; at += size)
      hash.update(buffer.subarray(0, size));
  });
  return hash.digest('hex');
}
