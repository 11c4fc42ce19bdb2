import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { compact, maxBy } from '../model/collections.js';
import { attempt, errorCode, errorMessage, isMissing, unlessMissing } from '../model/errors.js';
import type { FileInfo, Tree } from '../model/files.js';
import { inodeOf } from './inodes.js';
import { packedFileAt, packedTreeAt } from './packs/packed-files.js';

const OPTIONAL = { throwIfNoEntry: false } as const;
const LARGEST_SMALL_FILE = 16 * 1024 * 1024;

export function statusOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path, OPTIONAL));
}

export const exists = (path: string): boolean => statusOf(path) !== undefined;
export const isLink = (path: string): boolean => attempt(() => statusOf(path))?.isSymbolicLink() === true;
/** Follows a link. */
export const isFolder = (path: string): boolean => attempt(() => statSync(path))?.isDirectory() === true;

function describe(path: string, stats: Stats): FileInfo {
  const { size, mtimeMs, ctimeMs, dev } = stats;
  // Asking for big integers takes twice as long, and few disks need them.
  const ino = Number.isSafeInteger(stats.ino) ? stats.ino : inodeOf(lstatSync(path, { bigint: true }));
  const kind = stats.isFile() ? 'file' : stats.isSymbolicLink() ? 'link' : 'other';
  return { path, kind, size, mtimeMs, ctimeMs, ino, dev };
}

/** Like `treeAt`, it also finds what is in a pack. */
export function fileAt(path: string): FileInfo | undefined {
  const stats = statusOf(path);
  return stats ? unlessMissing(() => describe(path, stats)) : packedFileAt(path);
}

interface Walk {
  files: FileInfo[];
  folders: string[];
  problem: string | undefined;
}

function walkInto(walk: Walk, path: string, isKnownFolder: boolean): void {
  try {
    const stats = isKnownFolder ? undefined : lstatSync(path);
    if (stats && !stats.isDirectory()) walk.files.push(describe(path, stats));
    else {
      const entries = readdirSync(path, { withFileTypes: true });
      walk.folders.push(path);
      for (const entry of entries) walkInto(walk, `${path}/${entry.name}`, entry.isDirectory());
    }
  } catch (error) {
    if (!isMissing(error)) walk.problem = `${path} cannot be listed (${errorCode(error) ?? errorMessage(error)})`;
    else if (path.includes('\uFFFD')) walk.problem = `a name in ${dirname(path)} is not UTF-8`;
  }
}

/** Never follows a link. It has no files and no folders when nothing is at the path. */
export function walkTree(path: string, isKnownFolder = false): Tree {
  const walk: Walk = { files: [], folders: [], problem: undefined };
  walkInto(walk, path, isKnownFolder);
  const { files, folders, problem } = walk;
  const changedAt =
    files.length > 0 ? maxBy(files, (file) => file.mtimeMs) : (attempt(() => lstatSync(path).mtimeMs) ?? Infinity);
  return { path, files: compact(files), folders: compact(folders), changedAt, problem };
}

/** Never follows a link. Undefined when nothing is at the path. */
export function treeAt(path: string): Tree | undefined {
  // Most paths that are asked about are free, and a failed walk, which throws, costs ten times as much as this check.
  if (attempt(() => statusOf(path) ?? null) === null && !path.includes('\uFFFD')) return treeInPack(path);
  const tree = walkTree(path);
  return tree.files.length + tree.folders.length > 0 || tree.problem !== undefined ? tree : undefined;
}

function treeInPack(path: string): Tree | undefined {
  try {
    return packedTreeAt(path);
  } catch (error) {
    return { path, files: [], folders: [], changedAt: Infinity, problem: errorMessage(error) };
  }
}

function resolveLinks(path: string, tolerate: typeof attempt): string {
  const parent = dirname(path);
  const real = tolerate(() => realpathSync.native(path));
  return real ?? (parent === path ? path : join(resolveLinks(parent, tolerate), basename(path)));
}

/** With links resolved as far as the path exists and can be entered. */
export const realPathOf = (path: string): string => resolveLinks(path, attempt);
/** The same, but only a missing part is passed over. */
export const realPathOrThrow = (path: string): string => resolveLinks(path, unlessMissing);

/** The real path alone does not tell: a disk that ignores letter case may give it in another spelling. */
export function leadsThroughLink(path: string): boolean {
  const hasLink = (part: string): boolean => isLink(part) || (part !== dirname(part) && hasLink(dirname(part)));
  return realPathOf(path) !== path && hasLink(path);
}

/** Sorted, and empty for a missing folder. Any other failure is thrown. */
export const namesIn = (folder: string): string[] => (unlessMissing(() => readdirSync(folder)) ?? []).sort();
/** Empty for a folder that cannot be listed, whatever the cause. */
export const listableNamesIn = (folder: string): string[] => attempt(() => namesIn(folder)) ?? [];
export const listableEntriesIn = (folder: string): Dirent[] =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The file system that a path is on, or would be made on. */
export function deviceOf(path: string): number {
  return attempt(() => statSync(path).dev) ?? (path === '/' ? -1 : deviceOf(dirname(path)));
}

/** Undefined when the file is missing. Throws for a FIFO, which would never answer, and for a huge file. */
export function readSmallFile(path: string): Buffer | undefined {
  const stats = unlessMissing(() => statSync(path, OPTIONAL));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  if (stats.size > LARGEST_SMALL_FILE) throw new Error(`${path} is larger than 16 MiB`);
  return readFileSync(path);
}

export function isSameFolder(a: string, b: string): boolean {
  return a === b || realPathOf(a) === realPathOf(b);
}
