// What something else has deleted from the vault. An archive note shows a lost transcript; the state folder, a lost vault.
import { attempt } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { idOf } from '../../model/session.js';
import { type Ledger, notesIn } from '../../model/stored/ledger.js';
import { fileAt, listableNamesIn } from '../../system/trees.js';
import { idNamedBy } from '../../model/ids.js';
import { archiveNoteSlot, NOTES, packNoteSlot } from './slots.js';

export interface LostArchive {
  id: string;
  note: string;
}

function lostArchivesIn({ vault, profiles, sessions }: Inventory): LostArchive[] {
  if (!vault.online) return [];
  const known = new Set(sessions.map(({ id }) => id));
  return profiles.flatMap(({ vault: { root }, blindSpots }) => {
    const names = blindSpots.length > 0 ? [] : listableNamesIn(`${root}/${NOTES}`);
    return names.flatMap((name) => {
      const id = idNamedBy(name);
      const slot = `${NOTES}/${name}`;
      const isNote = id !== undefined && (slot === archiveNoteSlot(id) || slot === packNoteSlot(id));
      return isNote && !known.has(id) ? { id, note: `${root}/${slot}` } : [];
    });
  });
}

/** The ids that are gone along with their notes. If their part of the vault is still there, they were deleted on purpose. */
function lostLastCopies({ vault, profiles, sessions, formerVaults }: Inventory, ledger: Ledger): string[] {
  if (!vault.online || formerVaults.length > 0 || profiles.some(({ blindSpots }) => blindSpots.length > 0)) return [];
  const known = new Set(sessions.map(({ id }) => id));
  const labels = new Set(profiles.flatMap(({ vaultLabel }) => attempt(() => fileAt(vaultLabel.path))?.mtimeMs ?? []));
  const lost = new Set<string>();
  for (const { id, note } of notesIn(ledger))
    if (note.lastCopy && !known.has(id) && !labels.has(note.lastCopy.labelledAt ?? NaN)) lost.add(id);
  return [...lost];
}

/** The sessions whose last copy something else has deleted from the vault. `note` is what an archived one left behind. */
export function lostFromVault(inventory: Inventory, ledger: Ledger): { id: string; note?: string }[] {
  const archived = lostArchivesIn(inventory);
  const noted = new Set(archived.map(idOf));
  return [...lostLastCopies(inventory, ledger).flatMap((id) => (noted.has(id) ? [] : { id })), ...archived];
}
