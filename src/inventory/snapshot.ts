// A listing finds only the names of items. One pass then walks them all, so that the planner gets plain data.
import type { FileInfo } from '../model/files.js';
import type { Inventory } from '../model/inventory.js';
import { type Item, itemOf, type Role } from '../model/session.js';
import { walkTree } from '../system/trees.js';

/** A command that handles a few sessions takes no snapshot. It walks each item that it asks about, once. */
export class UnwalkedItem implements Item {
  #walked: Item | undefined;

  constructor(
    readonly path: string,
    readonly slot: string,
    readonly role: Role,
    private readonly isKnownFolder = false,
  ) {}

  walk(): Item {
    return (this.#walked ??= itemOf(walkTree(this.path, this.isKnownFolder), this.slot, this.role));
  }

  get files(): readonly FileInfo[] {
    return this.walk().files;
  }

  get folders(): readonly string[] {
    return this.walk().folders;
  }

  get changedAt(): number {
    return this.walk().changedAt;
  }

  get problem(): string | undefined {
    return this.walk().problem;
  }
}

const walked = (item: Item): Item => (item instanceof UnwalkedItem ? item.walk() : item);

/** Replaces every item of the sessions and the leftovers by what the disk has now. */
export function takeSnapshot({ sessions, leftovers, vaultLeftovers = [] }: Inventory): void {
  for (const { inProfile, inVault } of sessions) {
    if (inProfile) inProfile.items = inProfile.items.map(walked);
    if (inVault) inVault.items = inVault.items.map(walked);
  }
  for (const leftover of [...leftovers, ...vaultLeftovers]) leftover.item = walked(leftover.item);
}

/** Stands for a folder that may have files of the session. It holds the session, as any item with a problem does. */
export function unlistableItem(path: string): Item {
  const problem = `${path} cannot be listed`;
  return { path, slot: 'unlistable', role: 'keyed', files: [], folders: [], changedAt: -Infinity, problem };
}
