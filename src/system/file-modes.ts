// Who may read or write a file. Nothing here opens one.
import { accessSync, chmodSync, chownSync, constants, type Stats, statSync } from 'node:fs';
import { memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { folderOf, isWithin } from '../model/paths.js';
import { PRIVATE_FILE, PRIVATE_FOLDER } from './durable-files.js';
import { readMounted } from './mounts.js';
import { statusOf } from './trees.js';

const GROUP_AND_OTHERS = { read: 0o044, enter: 0o011 };

function modeOf(path: string): number | undefined {
  return attempt(() => statSync(path).mode & 0o777);
}

/** These show one mode for all files, whatever was set. exFAT and NTFS are `fuseblk` where FUSE mounts them. */
const WITHOUT_MODES = /^(?:v?fat|msdos|exfat|ntfs3?|fuseblk|cifs|smb3|smbfs|vboxsf)$/;
const keepsModes = new Map<number, boolean>();

/** The mode for a copy of a file or folder: its own, or a private one if its disk has only made that up. */
export function modeForCopyOf(path: string, stats: Stats): number {
  if (!keepsModes.has(stats.dev)) {
    const mounts = readMounted().filter(({ point }) => isWithin(path, point));
    const innermost = mounts.sort((a, b) => a.point.length - b.point.length).at(-1);
    keepsModes.set(stats.dev, !WITHOUT_MODES.test(innermost?.type ?? ''));
  }
  if (keepsModes.get(stats.dev)) return stats.mode & 0o777;
  return stats.isDirectory() ? PRIVATE_FOLDER : PRIVATE_FILE;
}

/** For a draft that is to replace the file that has these `Stats`. */
export function copyOwnerAndMode({ uid, gid, mode }: Stats, draft: string): void {
  attempt(() => chownSync(draft, uid, gid));
  // A FAT disk shows one mode for all files, and refuses to set any.
  if (statSync(draft).mode !== mode) chmodSync(draft, mode & 0o7777);
}

export function isReadableByOthers(path: string): boolean {
  return ((modeOf(path) ?? 0) & GROUP_AND_OTHERS.read) !== 0;
}

/** A test for files below `root`: whether their mode, and that of each folder from `root` down, lets others at them. */
export function exposureIn(root: string): (path: string) => boolean {
  const entering = memoize((folder: string): number => {
    const above =
      folder !== root && folder !== '/' && isWithin(folder, root) ? entering(folderOf(folder)) : GROUP_AND_OTHERS.enter;
    return above & (modeOf(folder) ?? 0);
  });
  return (path) => {
    const mayEnter = entering(folderOf(path));
    return mayEnter !== 0 && ((mayEnter << 2) & (modeOf(path) ?? 0)) !== 0;
  };
}

/** For a path that is missing, whether it could be made. */
export function isWritable(path: string): boolean {
  if (!attempt(() => statusOf(path))) return path !== '/' && isWritable(folderOf(path));
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
