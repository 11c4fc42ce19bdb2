// What something else has deleted from the vault. A note that stayed behind shows it, and so does the ledger.
import { uniqueBy } from '../../model/collections.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { idOf } from '../../model/session.js';
import { type Ledger, type Noted, notesIn } from '../../model/stored/ledger.js';
import { archiveNoteSlot, packNoteSlot } from './slots.js';

export interface Lost extends Noted {
  /** The path of the note that it has left, if any. */
  path?: string;
}

function withNotesLeft(inventory: Inventory): Lost[] {
  return (inventory.vaultLeftovers ?? []).flatMap(({ id = '', profile, item: { slot, path } }) => {
    const isNote = slot === archiveNoteSlot(id) || slot === packNoteSlot(id);
    return isNote && profileNamed(inventory, profile).blindSpots.length === 0 ? { id, profile, path } : [];
  });
}

function lastSeenInVault({ vault, profiles, formerVaults }: Inventory, ledger: Ledger): Noted[] {
  if (!vault.online || formerVaults.length > 0 || profiles.some(({ blindSpots }) => blindSpots.length > 0)) return [];
  return [...notesIn(ledger)].filter(({ note }) => note.lastCopy);
}

/** The sessions whose last copy something else has deleted from the vault, each id once. */
export function lostFromVault(inventory: Inventory, ledger: Ledger): Lost[] {
  const known = new Set(inventory.sessions.map(idOf));
  const expected = [...withNotesLeft(inventory), ...lastSeenInVault(inventory, ledger)];
  return uniqueBy(
    expected.filter(({ id }) => !known.has(id)),
    idOf,
  );
}
