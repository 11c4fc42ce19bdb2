// Whether one file contains all of another.
import { readerOf } from '../agents/index.js';
import type { Contents } from '../agents/reading.js';
import { type Comparison, type FileInfo, isSameInode } from '../model/files.js';
import { linkTargetOf, withBytes } from '../system/file-bytes.js';
import { isTranscript } from '../agents/names.js';

export const SAME: Comparison = { relation: 'same', byBytes: true };
export const DIVERGED: Comparison = { relation: 'diverged', byBytes: true };

const CHUNK = 256 * 1024;
const [left, right] = [Buffer.allocUnsafe(CHUNK), Buffer.allocUnsafe(CHUNK)];

/** Reads both from the disk. */
export function compareFiles(a: FileInfo, b: FileInfo): Comparison {
  // Some FUSE and network disks give many files one number.
  if (isSameInode(a, b) && a.size === b.size && a.mtimeMs === b.mtimeMs) return SAME;
  if (a.kind === 'link' && b.kind === 'link')
    return linkTargetOf(a.path).equals(linkTargetOf(b.path)) ? SAME : DIVERGED;
  if (a.kind !== 'file' || b.kind !== 'file') return DIVERGED;
  if (startAlike(a.path, b.path, Math.min(a.size, b.size))) {
    return a.size === b.size ? SAME : { relation: a.size > b.size ? 'ahead' : 'behind', byBytes: true };
  }
  return isTranscript(a.path) && isTranscript(b.path) ? compareMessages(a, b) : DIVERGED;
}

/** Whether both files have the same first `length` bytes. */
export function startAlike(a: string, b: string, length: number): boolean {
  return withBytes(a, (first) =>
    withBytes(b, (second) => {
      for (let at = 0; at < length;) {
        const read = first.read(left, 0, Math.min(CHUNK, length - at), at);
        if (read === 0 || second.read(right, 0, read, at) !== read) return false;
        if (left.compare(right, 0, read, 0, read) !== 0) return false;
        at += read;
      }
      return true;
    }),
  );
}

const contentsOf = (file: FileInfo): Contents => readerOf(file.path).contentsOf(file);

function compareMessages(a: FileInfo, b: FileInfo): Comparison {
  const [inA, inB] = [contentsOf(a), contentsOf(b)];
  const relation = relationOf(
    new Set([...inA.messages, ...inA.damagedLines]),
    new Set([...inB.messages, ...inB.damagedLines]),
  );
  return relation === 'diverged' ? { ...DIVERGED, byIds: relationOf(inA.ids, inB.ids) } : { relation, byBytes: false };
}

function relationOf(a: ReadonlySet<string>, b: ReadonlySet<string>): Comparison['relation'] {
  const shared = [...a].filter((key) => b.has(key)).length;
  if (shared === b.size) return shared === a.size ? 'same' : 'ahead';
  return shared === a.size ? 'behind' : 'diverged';
}

/** Whether all that `a` lacks of `b` is damaged lines. */
export function containsGoodLinesOf(a: FileInfo, b: FileInfo): boolean {
  const { messages } = contentsOf(a);
  return [...contentsOf(b).messages].every((key) => messages.has(key));
}
