// Which store a path from the log or the trash lies in.
import type { Inventory, Profile } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';

export function profileHolding(path: string, { profiles }: Inventory): Profile | undefined {
  return (
    profiles.find(({ store }) => isWithin(path, store.root)) ??
    profiles.find(({ store }) => isWithin(path, store.projects))
  );
}

/** Why one of the paths may not be written to now. */
export function whyAway(paths: readonly string[], inventory: Inventory): string | undefined {
  const { vault } = inventory;
  if (!vault.online && paths.some((path) => isWithin(path, vault.root))) return 'the vault is offline';
  const offline = paths.map((path) => profileHolding(path, inventory)).find((it) => it?.availability === 'offline');
  return offline && `the profile ${offline.name} is offline`;
}
