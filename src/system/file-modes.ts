// Who may read or write a file. Nothing here opens one.
import { accessSync, constants, statSync } from 'node:fs';
import { memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { folderOf, isWithin } from '../model/paths.js';
import { statusOf } from './trees.js';

const GROUP_AND_OTHERS = { read: 0o044, enter: 0o011 };

export function modeOf(path: string): number | undefined {
  return attempt(() => statSync(path).mode & 0o777);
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
