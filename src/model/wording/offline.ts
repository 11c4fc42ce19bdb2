// What to say of the stores that cannot be seen now.
import type { Inventory, Marker } from '../inventory.js';

/** To follow the word "offline". Empty unless the system refuses access, or it is another machine's vault. */
export function offlineCause({ denial, otherWriter }: Marker): string {
  if (otherWriter !== undefined) return `: another machine (${otherWriter}) writes to it`;
  return denial === undefined ? '' : `: access is denied (${denial})`;
}

/** Undefined unless the system refuses access. */
export function accessAdvice({ denial }: Marker): string | undefined {
  if (denial === undefined) return undefined;
  return denial === 'EPERM'
    ? 'On macOS, allow the terminal, or node for a timer, under Privacy & Security > Full Disk Access.'
    : "Check the folder's owner and mode.";
}

/** A clause for each store that is offline, and so may hold a session that was not found. */
export function offlineStores({ profiles, vault }: Pick<Inventory, 'profiles' | 'vault'>): string[] {
  return [
    ...(vault.online ? [] : [`the archive (${vault.root}) is offline${offlineCause(vault.marker)}`]),
    ...profiles.flatMap(({ name, path, availability, marker }) =>
      availability === 'offline' ? `the profile ${name} (${path}) is offline${offlineCause(marker)}` : [],
    ),
  ];
}
