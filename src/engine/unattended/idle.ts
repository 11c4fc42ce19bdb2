// Tells from a saved note that nothing is due. It runs every few minutes, so it imports next to nothing.
import type { OwnPlaces } from '../../model/places.js';
import { readIdleNote } from '../../state/idle-note.js';

/** `policyFile` is the one that was named by flag or variable. */
export function idleKey(policyFile: string | undefined, { configDir, stateDir }: OwnPlaces): string {
  return JSON.stringify([policyFile ?? configDir, stateDir, new Date().getTimezoneOffset()]);
}

/** False does not mean that something is due, only that the full check is needed. */
export async function isSurelyIdle(policyFile: string | undefined, places: OwnPlaces): Promise<boolean> {
  const note = readIdleNote(places.cacheDir, idleKey(policyFile, places), Date.now());
  if (!note) return false;
  return note.waitingFor.length === 0 || !(await import('./awaited-disks.js')).isAnyBack(note.waitingFor, places);
}
