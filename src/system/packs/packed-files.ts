// The files in a pack, described like those in a folder.
import { lstatSync } from 'node:fs';
import { compact, maxBy } from '../../model/collections.js';
import { unlessMissing } from '../../model/errors.js';
import { type FileInfo, fileTree, type Tree } from '../../model/files.js';
import { isWithin, pathInPack, splitsOf } from '../../model/paths.js';
import type { PackContents, PackEntry } from './entries.js';
import { type OpenPack, openPack } from './open-pack.js';

type PackFile = Pick<FileInfo, 'path' | 'ino' | 'ctimeMs'>;

/** Undefined for a path that leads into no pack. Throws when the pack's index is damaged. */
export function placeInPack(path: string): { pack: OpenPack; name: string } | undefined {
  const split = splitsOf(path).find(({ pack }) => unlessMissing(() => lstatSync(pack))?.isFile());
  return split && { pack: openPack(split.pack), name: split.name };
}

export function packedFileAt(path: string): FileInfo | undefined {
  const { pack, name = '' } = placeInPack(path) ?? {};
  const entry = pack?.entryNamed(name);
  return pack && entry && describe(fileOf(pack), pack.index, entry, pack.positionOf(name));
}

export function packedTreeAt(path: string): Tree | undefined {
  const place = placeInPack(path);
  // A search of all entries for each of them would take the square of their number.
  const file = place?.pack.entryNamed(place.name)?.kind === 'folder' ? undefined : packedFileAt(path);
  return file ? fileTree(file) : place && treeIn(fileOf(place.pack), place.pack.index, place.name);
}

/** What is at or below `name`. It opens nothing. */
export function treeIn(pack: PackFile, contents: PackContents, name: string): Tree | undefined {
  const [files, folders]: [FileInfo[], string[]] = [[], []];
  let first: PackEntry | undefined;
  for (const [at, entry] of contents.entries.entries()) {
    if (!isWithin(entry.name, name)) continue;
    first ??= entry;
    if (entry.kind === 'folder') folders.push(pathInPack(pack.path, entry.name));
    else files.push(describe(pack, contents, entry, at));
  }
  if (!first) return undefined;
  const changedAt = files.length > 0 ? maxBy(files, ({ mtimeMs }) => mtimeMs) : first.mtimeMs;
  const path = pathInPack(pack.path, name);
  return { path, files: compact(files), folders: compact(folders), changedAt, problem: undefined };
}

function fileOf({ path, stats }: OpenPack): PackFile {
  return { path, ino: stats.ino, ctimeMs: stats.ctimeMs };
}

/** Caches know a file by its device and inode, so it gets negative ones. The inode comes from the pack's checksum. */
function describe(pack: PackFile, { seal }: PackContents, entry: PackEntry, position: number): FileInfo {
  return {
    path: pathInPack(pack.path, entry.name),
    kind: entry.kind === 'folder' ? 'other' : entry.kind,
    size: entry.size,
    mtimeMs: entry.mtimeMs,
    ctimeMs: pack.ctimeMs,
    ino: -2 - parseInt(seal.slice(0, 12), 16) - position,
    dev: -2 - Number(pack.ino),
  };
}
