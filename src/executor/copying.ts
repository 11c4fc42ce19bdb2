import { chmodSync, fchmodSync, fsyncSync, ftruncateSync, futimesSync, linkSync, lstatSync } from 'node:fs';
import { lutimesSync, mkdirSync, openSync, readlinkSync, type Stats, symlinkSync, writeFileSync } from 'node:fs';
import { startAlike } from '../inventory/compare.js';
import { attempt, errorCode } from '../model/errors.js';
import { pathInPack } from '../model/paths.js';
import type { CopyStep } from '../model/step.js';
import { PRIVATE_FILE, PRIVATE_FOLDER, syncFolder, writeDurably } from '../system/durable-files.js';
import { withBytes } from '../system/file-bytes.js';
import { modeForCopyOf } from '../system/file-modes.js';
import { using } from '../system/open-files.js';
import { targetOf } from '../system/packs/entries.js';
import { placeInPack } from '../system/packs/packed-files.js';
import { treeAt } from '../system/trees.js';
import { Conflict } from './conflict.js';
import type { OnBytes } from './meter.js';

type Attributes = Pick<Stats, 'mode' | 'atimeMs' | 'mtimeMs' | 'size'>;

interface Copying extends Pick<CopyStep, 'prefix'> {
  onBytes?: OnBytes;
}

const chunk = Buffer.allocUnsafe(1024 * 1024);
/** One block of a disk. */
const ZEROS = Buffer.alloc(4096);
const NO_HARD_LINKS = new Set<unknown>(['EXDEV', 'EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK']);

/** False where the file system cannot make one. */
export function tryHardLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (NO_HARD_LINKS.has(errorCode(error))) return false;
    throw error;
  }
}

/** Copies as much as the file holds now, so one that is being appended to gives a true earlier state. */
function copyVerified(from: string, to: string, { prefix, onBytes }: Copying): void {
  const source = lstatSync(from);
  if (source.isSymbolicLink()) {
    copyLink(readlinkSync(from, 'buffer'), to, source);
    return;
  }
  const attributes = { ...attributesOf(from, source), ...prefix };
  copyBytes(from, to, attributes, onBytes);
  compareCopy(from, to, attributes.size);
}

function attributesOf(path: string, stats = lstatSync(path)): Attributes {
  const { atimeMs, size, mtimeMs } = stats;
  return { mode: modeForCopyOf(path, stats), atimeMs, size, mtimeMs };
}

function compareCopy(from: string, to: string, size: number): void {
  if (!startAlike(from, to, size)) throw new Error(`the copy of ${from} differs from it`);
}

function copyBytes(from: string, to: string, { mode, atimeMs, size, mtimeMs }: Attributes, onBytes?: OnBytes): void {
  withBytes(from, (input) => {
    using(openSync(to, 'ax', PRIVATE_FILE), (output) => {
      for (let at = 0; at < size;) {
        const read = input.read(chunk, 0, Math.min(chunk.length, size - at), at);
        if (read === 0) throw new Conflict(`${from} became shorter`);
        appendWithHoles(output, chunk.subarray(0, read), at);
        at += read;
        onBytes?.(read);
      }
      // A FAT disk has no modes to keep.
      attempt(() => fchmodSync(output, mode & 0o777));
      futimesSync(output, atimeMs / 1000, mtimeMs / 1000);
      fsyncSync(output);
    });
  });
}

/** Leaves out the blocks that are all zeros, so that a sparse file takes no more room than it did. `length` is the file's so far. */
function appendWithHoles(fd: number, bytes: Buffer, length: number): void {
  const isHole = (at: number): boolean => ZEROS.equals(bytes.subarray(at, at + ZEROS.length));
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    const startsHole = isHole(start);
    while (end < bytes.length && isHole(end) === startsHole) end += ZEROS.length;
    if (startsHole) ftruncateSync(fd, length + end);
    else writeFileSync(fd, bytes.subarray(start, end));
  }
}

/** Copies a file or a folder out of a pack. It goes through the pack twice, in order: to write, and to compare. */
export function copyFromPack(from: string, to: string, { prefix, onBytes }: Copying): void {
  const { pack, name = '' } = placeInPack(from) ?? {};
  if (!pack?.entryNamed(name)) throw new Conflict(`${from} is gone`);
  pack.verify();
  const members = pack.entriesWithin(name).map((entry) => ({
    ...entry,
    ...prefix,
    atimeMs: entry.mtimeMs,
    source: pathInPack(pack.path, entry.name),
    path: to + entry.name.slice(name.length),
  }));
  for (const member of members) {
    const { kind, source, path } = member;
    if (kind === 'folder') mkdirSync(path, PRIVATE_FOLDER);
    else if (kind === 'file') copyBytes(source, path, member, onBytes);
    else copyLink(targetOf(member), path, member);
  }
  for (const member of members) {
    const { kind, source, path, size } = member;
    if (kind === 'folder') finishFolder(path, member);
    else if (kind === 'file') compareCopy(source, path, size);
  }
}

function copyLink(target: Buffer, to: string, { atimeMs, mtimeMs }: Pick<Attributes, 'atimeMs' | 'mtimeMs'>): void {
  symlinkSync(target, to);
  lutimesSync(to, atimeMs / 1000, mtimeMs / 1000);
}

function finishFolder(path: string, { mode, atimeMs, mtimeMs }: Attributes): void {
  attempt(() => chmodSync(path, (mode & 0o777) | PRIVATE_FOLDER));
  lutimesSync(path, atimeMs / 1000, mtimeMs / 1000);
  syncFolder(path);
}

/** FIFOs and sockets hold no bytes, and are left out. One that is the whole tree becomes an empty file. */
export function copyTree(from: string, to: string, copying: Copying): void {
  const tree = treeAt(from);
  if (!tree) throw new Conflict(`${from} is gone`);
  if (tree.problem !== undefined) throw new Error(tree.problem);
  const moved = (path: string): string => to + path.slice(from.length);
  for (const folder of tree.folders) mkdirSync(moved(folder), PRIVATE_FOLDER);
  for (const file of tree.files) {
    if (file.kind !== 'other') copyVerified(file.path, moved(file.path), copying);
    else if (file.path === from) writeDurably(to, '');
  }
  for (const folder of tree.folders) finishFolder(moved(folder), attributesOf(folder));
}
