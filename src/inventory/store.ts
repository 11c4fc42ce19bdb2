import { memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { Store } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import { IN_PROJECT } from '../model/session.js';
import { deviceOf, realPathOf, statusOf } from './trees.js';

export function openStore(path: string): Store {
  const root = realPathOf(path);
  const store = absentStore(root, realPathOf(`${root}/projects`));
  const isLink = memoize((folder: string) => attempt(() => statusOf(folder))?.isSymbolicLink() === true);
  return {
    ...store,
    device: deviceOf(store.projects),
    isLinked: (slot, folder) => isLink(folderOf(store.locate(slot, folder))),
  };
}

/** A store whose disk is not asked anything. */
export function absentStore(root: string, projects = `${root}/projects`): Store {
  return {
    root,
    projects,
    device: -1,
    locate(slot, folder) {
      if (slot.startsWith(IN_PROJECT)) return `${projects}/${folder}/${slot.slice(IN_PROJECT.length)}`;
      return slot.startsWith('projects/') ? `${projects}${slot.slice('projects'.length)}` : `${root}/${slot}`;
    },
    isLinked: () => false,
  };
}
