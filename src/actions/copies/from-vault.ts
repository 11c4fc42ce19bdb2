// How a session's files get from the vault into their profile.
import { type Inventory, profileNamed, type Store } from '../../model/inventory.js';
import { folderOf } from '../../model/paths.js';
import type { Item, Session } from '../../model/session.js';
import type { CopyStep } from '../../model/step.js';

export const isRestored = ({ role }: Item): boolean => role !== 'note' && role !== 'version';

export function canLinkFromVault({ profile, inVault }: Session, inventory: Inventory): boolean {
  const { store, vault, isVaultWritable } = profileNamed(inventory, profile);
  return store.device === vault.device && isVaultWritable !== false && inVault?.isLinkable !== false;
}

/** Other folders are made for the files in them. */
export function emptyFolderSteps(
  items: readonly Item[],
  store: Store,
  folder: string,
  { probes }: Inventory,
): CopyStep[] {
  return items.filter(isRestored).flatMap(({ path, slot, files, folders }) => {
    const parents = new Set([...files.map((file) => file.path), ...folders].map(folderOf));
    return folders.flatMap((from): CopyStep | [] => {
      const to = store.locate(slot, folder) + from.slice(path.length);
      return parents.has(from) || probes.treeAt(to) ? [] : { op: 'copy', from, to };
    });
  });
}
