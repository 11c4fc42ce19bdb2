import { memoize } from '../../model/collections.js';
import type { Store } from '../../model/inventory.js';
import { folderOf, lastSegment } from '../../model/paths.js';
import { plainStore } from '../../model/slots.js';
import { deviceOf, isLink, realPathOf } from '../../system/trees.js';
import { ID_LENGTH } from '../../model/ids.js';
import { withoutPlanOwner } from './slots.js';

/**
 * Where a link leads to a folder of the same name, as when profiles share their `file-history`. Any other link may lead
 * into somebody's own files, and is not followed.
 */
export function sharedFolderAt(path: string): string | undefined {
  const target = isLink(path) ? realPathOf(path) : path;
  return target !== path && lastSegment(target) === lastSegment(path) ? target : undefined;
}

export function openStore(path: string): Store {
  const root = realPathOf(path);
  const store = absentStore(root, realPathOf(`${root}/projects`));
  const isLinkedFolder = memoize(isLink);
  const realTop = memoize((top: string) => sharedFolderAt(`${root}/${top}`));
  const locate: Store['locate'] = (slot, folder) => {
    const top = slot.slice(0, slot.indexOf('/'));
    const plain = store.locate(slot, folder);
    const shared = top === 'projects' ? undefined : realTop(top);
    return shared === undefined ? plain : shared + plain.slice(`${root}/${top}`.length);
  };
  return {
    ...store,
    locate,
    device: deviceOf(store.projects),
    isLinked: (slot, folder) => isLinkedFolder(folderOf(locate(slot, folder))),
  };
}

/** A store whose disk is not asked anything. */
export function absentStore(root: string, projects?: string): Store {
  const store = plainStore(root, projects);
  return { ...store, locate: (slot, folder) => store.locate(withoutPlanOwner(slot), folder) };
}

/** The id of each file in `projects/` that may be a transcript. `list` decides what an unreadable folder means. */
export function transcriptIdsIn(projects: string, list: (folder: string) => string[]): string[] {
  const names = list(projects).flatMap((folder) => list(`${projects}/${folder}`));
  return names.flatMap((name) => (name.slice(ID_LENGTH) === '.jsonl' ? name.slice(0, ID_LENGTH) : []));
}
