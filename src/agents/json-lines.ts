import { isRecord } from '../model/collections.js';
import { openContent } from '../system/file-content.js';

export const LF = 0x0a;
const JOINT = Buffer.from('}{"');
const CHUNK = 256 * 1024;
const LONGEST_LINE = 64 * 1024 * 1024;

export type JsonRecord = Record<string, unknown>;

/** Buffers that no reader holds now, so that thousands of files cost a few allocations. */
const spares: Buffer[] = [];

/**
 * The bytes from `start` to `end` in blocks of whole lines, each ending in LF and valid until the next is asked for.
 * A NUL counts as LF: a crash leaves runs of them between records. A reader that will stop early asks for a small `chunk`.
 */
export function* blocksOf(path: string, start = 0, end = Infinity, chunk = CHUNK): Generator<Buffer> {
  const file = openContent(path);
  let buffer = spares.pop() ?? Buffer.allocUnsafeSlow(CHUNK + 1);
  try {
    let held = 0;
    for (let position = start; position < end;) {
      if (held + 1 === buffer.length) buffer = enlarged(buffer);
      const read = file.read(buffer, held, Math.min(chunk, buffer.length - 1 - held, end - position), position);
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
    file.close();
  }
}

/** Pages that are never written to cost no memory, so one step to the limit is cheaper than many. */
function enlarged(buffer: Buffer): Buffer {
  if (buffer.length > LONGEST_LINE) throw new Error('it has a line longer than 64 MiB');
  const larger = Buffer.allocUnsafeSlow(LONGEST_LINE + 1);
  buffer.copy(larger);
  return larger;
}

/**
 * Where each line of a block starts and ends, without its LF and leaving out empty ones.
 * The client sometimes writes two records with no LF between them. Each is a line here.
 */
export function* spansIn(block: Buffer): Generator<[start: number, end: number]> {
  let joint = nextJoint(block, 0);
  for (let start = 0; start < block.length;) {
    const end = block[start] === LF ? start : block.indexOf(LF, start);
    for (; joint < end; joint = nextJoint(block, joint)) {
      yield [start, joint];
      start = joint;
    }
    if (end > start) yield [start, end];
    start = end + 1;
  }
}

/** Valid JSON never has a letter after `}{"`: inside a string, that quote would end the string. */
function nextJoint(block: Buffer, from: number): number {
  for (let at = block.indexOf(JOINT, from); at >= 0; at = block.indexOf(JOINT, at + 1)) {
    if (/[a-z]/i.test(String.fromCharCode(block[at + JOINT.length] ?? 0))) return at + 1;
  }
  return Infinity;
}

/** The bytes of each record or damaged line, as `spansIn` divides them. Each is valid until the next is asked for. */
export function* linesOf(path: string, end = Infinity, from = 0): Generator<Buffer> {
  for (const block of blocksOf(path, from, end)) {
    for (const [start, stop] of spansIn(block)) yield block.subarray(start, stop);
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

/** The values, never the keys. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
