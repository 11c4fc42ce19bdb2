import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { isRecord } from '../../model/collections.js';

export const LF = 0x0a;
const CHUNK = 256 * 1024;
const LONGEST_LINE = 64 * 1024 * 1024;

export type JsonRecord = Record<string, unknown>;

/** Never waits for a FIFO to be written to. */
export function openRegularFile(path: string): number {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  if (fstatSync(fd).isFile()) return fd;
  closeSync(fd);
  throw new Error('it is not a regular file');
}

/** Buffers that no reader holds now, so that thousands of files cost a few allocations. */
const spares: Buffer[] = [];

/**
 * The bytes from `start` to `end` in blocks of whole lines, each ending in LF and valid until the next is asked for.
 * A NUL counts as LF: a crash leaves runs of them between records.
 */
export function* blocksOf(path: string, start = 0, end = Infinity): Generator<Buffer> {
  const fd = openRegularFile(path);
  let buffer = spares.pop() ?? Buffer.allocUnsafeSlow(CHUNK + 1);
  try {
    let held = 0;
    for (let position = start; position < end;) {
      if (held + 1 === buffer.length) buffer = enlarged(buffer);
      const read = readSync(fd, buffer, held, Math.min(CHUNK, buffer.length - 1 - held, end - position), position);
      if (read === 0) break;
      position += read;
      const fresh = buffer.subarray(held, held + read);
      for (let at = fresh.indexOf(0); at >= 0 && at < read; at++) if (fresh[at] === 0) fresh[at] = LF;
      const last = fresh.lastIndexOf(LF);
      const whole = last < 0 ? 0 : held + last + 1;
      held += read - whole;
      if (whole === 0) continue;
      yield buffer.subarray(0, whole);
      buffer.copyWithin(0, whole, whole + held);
    }
    if (held > 0) {
      buffer[held] = LF;
      yield buffer.subarray(0, held + 1);
    }
  } finally {
    spares.push(buffer);
    closeSync(fd);
  }
}

/** Pages that are never written to cost no memory, so one step to the limit is cheaper than many. */
function enlarged(buffer: Buffer): Buffer {
  if (buffer.length > LONGEST_LINE) throw new Error('it has a line longer than 64 MiB');
  const larger = Buffer.allocUnsafeSlow(LONGEST_LINE + 1);
  buffer.copy(larger);
  return larger;
}

/** The lines that are not empty, without their LF. Each is valid until the next is asked for. */
export function* linesOf(path: string, end = Infinity, from = 0): Generator<Buffer> {
  for (const block of blocksOf(path, from, end)) {
    for (let start = 0; start < block.length;) {
      const stop = block[start] === LF ? start : block.indexOf(LF, start);
      if (stop > start) yield block.subarray(start, stop);
      start = stop + 1;
    }
  }
}

/** Undefined for a damaged line. */
export function parseLine(bytes: Buffer, start = 0, end = bytes.length): JsonRecord | undefined {
  try {
    // Trimming also takes off a byte order mark.
    const record: unknown = JSON.parse(bytes.toString('utf8', start, end).trimStart());
    return isRecord(record) ? record : undefined;
  } catch {
    return undefined;
  }
}
