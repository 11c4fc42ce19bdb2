// Whether one file holds all of another.
import { createHash } from 'node:crypto';
import { closeSync, readlinkSync, readSync } from 'node:fs';
import { type Comparison, type FileInfo, isSameInode } from '../model/files.js';
import { lastSegment } from '../model/paths.js';
import { isTranscript } from './layout.js';
import { linesOf, openRegularFile, parseLine } from './transcript/lines.js';
import { isMessage, textIn } from './transcript/records.js';

export const SAME: Comparison = { relation: 'same', byBytes: true };
export const DIVERGED: Comparison = { relation: 'diverged', byBytes: true };

const CHUNK = 256 * 1024;
const [left, right] = [Buffer.allocUnsafe(CHUNK), Buffer.allocUnsafe(CHUNK)];

/** Reads both from the disk. */
export function compareFiles(a: FileInfo, b: FileInfo): Comparison {
  if (isSameInode(a, b)) return SAME;
  if (a.kind === 'link' && b.kind === 'link') return readlinkSync(a.path) === readlinkSync(b.path) ? SAME : DIVERGED;
  if (a.kind !== 'file' || b.kind !== 'file') return DIVERGED;
  if (startAlike(a.path, b.path, Math.min(a.size, b.size))) {
    return a.size === b.size ? SAME : { relation: a.size > b.size ? 'ahead' : 'behind', byBytes: true };
  }
  return isTranscript(lastSegment(a.path)) && isTranscript(lastSegment(b.path)) ? compareMessages(a, b) : DIVERGED;
}

/** Whether both files have the same first `length` bytes. */
export function startAlike(a: string, b: string, length: number): boolean {
  const first = openRegularFile(a);
  try {
    const second = openRegularFile(b);
    try {
      for (let at = 0; at < length;) {
        const read = readSync(first, left, 0, Math.min(CHUNK, length - at), at);
        if (read === 0 || readSync(second, right, 0, read, at) !== read) return false;
        if (left.compare(right, 0, read, 0, read) !== 0) return false;
        at += read;
      }
      return true;
    } finally {
      closeSync(second);
    }
  } finally {
    closeSync(first);
  }
}

function compareMessages(a: FileInfo, b: FileInfo): Comparison {
  const [inA, inB] = [messageKeys(a), messageKeys(b)];
  const shared = [...inA].filter((key) => inB.has(key)).length;
  if (shared === inB.size) return { relation: shared === inA.size ? 'same' : 'ahead', byBytes: false };
  return shared === inA.size ? { relation: 'behind', byBytes: false } : DIVERGED;
}

/** Whether all that `a` lacks of `b` is damaged lines. */
export function holdsGoodLinesOf(a: FileInfo, b: FileInfo): boolean {
  const inA = messageKeys(a);
  for (const { key, isDamaged } of messagesIn(b)) if (!isDamaged && !inA.has(key)) return false;
  return true;
}

function messageKeys(file: FileInfo): Set<string> {
  const keys = new Set<string>();
  for (const { key } of messagesIn(file)) keys.add(key);
  return keys;
}

/** A line that may be a message but has no uuid, as a torn one, stands for itself. */
function* messagesIn({ path, size }: FileInfo): Generator<{ key: string; isDamaged: boolean }> {
  for (const line of linesOf(path, size)) {
    const record = parseLine(line);
    const uuid = record && textIn(record, 'uuid');
    if (uuid !== undefined) yield { key: uuid, isDamaged: false };
    else if (!record || isMessage(record))
      yield { key: createHash('sha256').update(line).digest('base64'), isDamaged: !record };
  }
}
