import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { EXIT, UserError } from '../model/errors.js';

/** Never waits for a FIFO to be written to. */
export function openRegularFile(path: string): number {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  if (fstatSync(fd).isFile()) return fd;
  closeSync(fd);
  throw new UserError(`${path} is not a regular file`, EXIT.failed);
}

export function withRegularFile<T>(path: string, read: (fd: number) => T): T {
  return using(openRegularFile(path), read);
}

export function using<T>(fd: number, work: (fd: number) => T): T {
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}

/** Fewer than `length` at the file's end. */
export function bytesAt(fd: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, position));
}
