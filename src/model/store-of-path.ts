// Which store a path lies in.
import type { Inventory, Profile } from './inventory.js';
import { isWithin } from './paths.js';

export function profileOfPath(path: string, { profiles }: Pick<Inventory, 'profiles'>): Profile | undefined {
  return (
    profiles.find(({ store }) => isWithin(path, store.root)) ??
    profiles.find(({ store }) => isWithin(path, store.projects))
  );
}

/** Why one of the paths may not be written to now. */
export function whyAway(paths: readonly string[], inventory: Inventory): string | undefined {
  const { vault } = inventory;
  if (!vault.online && paths.some((path) => isWithin(path, vault.root))) return 'the archive is offline';
  const leftOut = paths.map((path) => profileOfPath(path, inventory)).find((it) => it?.isLeftOut);
  if (leftOut) return `the policy's "agents" does not list ${leftOut.agent}. Name the session by its id`;
  const offline = paths.map((path) => profileOfPath(path, inventory)).find((it) => it?.availability === 'offline');
  return offline && `the profile ${offline.name} is offline`;
}
