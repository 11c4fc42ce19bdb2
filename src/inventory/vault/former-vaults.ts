import { unique } from '../../model/collections.js';
import { listableNamesIn, realPathOf, treeAt } from '../../system/trees.js';
import { PROJECTS } from '../../model/slots.js';
import type { Directories } from '../projects/folder-state.js';

/** Those of the folders that are not the vault now, and may still hold sessions from when they were. */
export function formerVaultsAmong(folders: readonly string[], root: string, { mayTouch }: Directories): string[] {
  const others = unique(folders.filter(mayTouch).map(realPathOf)).filter((folder) => folder !== root);
  return others.filter((folder) =>
    listableNamesIn(folder).some((part) => treeAt(`${folder}/${part}/${PROJECTS}`)?.files.length),
  );
}
