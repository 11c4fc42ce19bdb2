// What something else has deleted from the vault. An archive note shows a lost transcript; the state folder, a lost vault.
import { attempt } from '../../model/errors.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { idOf } from '../../model/session.js';
import { type Ledger, notesIn } from '../../model/stored/ledger.js';
import { fileAt } from '../../system/trees.js';
import { archiveNoteSlot, packNoteSlot } from './slots.js';

export interface LostArchive {
  id: string;
  note: string;
}

function lostArchivesIn(inventory: Inventory, known: ReadonlySet<string>): LostArchive[] {
  return (inventory.vaultLeftovers ?? []).flatMap(({ id = '', profile, item: { slot, path } }) => {
    const isNote = slot === archiveNoteSlot(id) || slot === packNoteSlot(id);
    const isInSight = profileNamed(inventory, profile).blindSpots.length === 0;
    return isNote && isInSight && !known.has(id) ? { id, note: path } : [];
  });
}

/** The ids that are gone along with their notes. If their part of the vault is still there, they were deleted on purpose. */
function lostLastCopies(
  { vault, profiles, formerVaults }: Inventory,
  known: ReadonlySet<string>,
  ledger: Ledger,
): string[] {
  if (!vault.online || formerVaults.length > 0 || profiles.some(({ blindSpots }) => blindSpots.length > 0)) return [];
  const labels = new Set(profiles.flatMap(({ vaultLabel }) => attempt(() => fileAt(vaultLabel.path))?.mtimeMs ?? []));
  const lost = new Set<string>();
  for (const { id, note } of notesIn(ledger))
    if (note.lastCopy && !labels.has(note.lastCopy.labelledAt ?? NaN) && !known.has(id)) lost.add(id);
  return [...lost];
}

/** The sessions whose last copy something else has deleted from the vault. `note` is what an archived one left behind. */
export function lostFromVault(inventory: Inventory, ledger: Ledger): { id: string; note?: string }[] {
  const known = new Set(inventory.sessions.map(idOf));
  const archived = lostArchivesIn(inventory, known);
  const noted = new Set(archived.map(idOf));
  return [...lostLastCopies(inventory, known, ledger).flatMap((id) => (noted.has(id) ? [] : { id })), ...archived];
}
