// Codex's part of the vault: packs, threads that are archived as plain files, and the notes and versions of both.
import { UnwalkedItem } from '../../inventory/snapshot.js';
import { packedCopy } from '../../inventory/vault/packed-copy.js';
import { NOTES, packName, packNoteSlot, packSlot, VERSIONS } from '../../inventory/vault/slots.js';
import { attempt } from '../../model/errors.js';
import { containsAll, type FileInfo, fileTree } from '../../model/files.js';
import { isForeignName, originalOfConflict } from '../../model/foreign-names.js';
import { idNamedBy } from '../../model/ids.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import { type Item, itemOf, type Role } from '../../model/session.js';
import type { LooseCopy } from '../../model/session-copy.js';
import { bySlot, placedIn } from '../../model/session-files.js';
import { fileAt } from '../../system/trees.js';
import type { ListedCopy, ListerSetting, Listing } from '../listing.js';
import { FOLDER } from './layout.js';
import { entriesOf } from './rollout-files.js';
import { type ParentOf, threadsIn } from './threads.js';

export function listVault(
  { name: profile, vault }: Profile,
  parentOf: ParentOf,
  { compareFiles, packNotes }: ListerSetting,
): Listing {
  const blindSpots: string[] = [];
  const namedIn = (folder: string): { id: string; slot: string }[] =>
    entriesOf(`${vault.root}/${folder}`, blindSpots).flatMap(({ name }) => {
      const id = isForeignName(name) ? undefined : idNamedBy(name);
      return id === undefined ? [] : { id, slot: `${folder}/${name}` };
    });
  const notes = namedIn(NOTES);
  const noted = new Set(notes.map(({ id }) => id));
  // A subagent that was archived as a session of its own stays one when its parent arrives.
  const plain = threadsIn(vault, (thread, file) => (noted.has(thread) ? undefined : parentOf(thread, file)));
  const copies = new Map(plain.copies.map((copy) => [copy.id, copy]));

  const loose: LooseCopy[] = [];
  for (const { name } of entriesOf(`${vault.projects}/${FOLDER}`, blindSpots)) {
    const path = `${vault.projects}/${FOLDER}/${name}`;
    const original = originalOfConflict(name) ?? name;
    const id = idNamedBy(original);
    if (name.endsWith('.icloud')) blindSpots.push(path);
    if (id === undefined || original !== packName(id)) continue;
    const file = attempt(() => fileAt(path));
    if (file?.kind !== 'file') blindSpots.push(path);
    else if (original !== name) loose.push({ id, profile, place: 'conflict', folder: FOLDER, file });
    else {
      const packed = packedCopy({ id, folder: FOLDER, agent: 'codex' }, file, vault, packNotes);
      copies.set(id, fullerOf(packed, file, copies.get(id), compareFiles));
    }
  }

  const leftovers: Leftover[] = [];
  for (const { id, slot } of [...notes, ...namedIn(VERSIONS)]) {
    const copy = copies.get(id);
    const isPackNote = slot === packNoteSlot(id);
    if (isPackNote && copy?.pack) continue;
    // The note of a pack that is gone must neither mark a later copy as archived nor be restored with it.
    const role: Role = slot.startsWith(NOTES) && !isPackNote ? 'note' : 'version';
    const item = new UnwalkedItem(`${vault.root}/${slot}`, slot, role);
    if (copy) copy.items.push(item);
    else leftovers.push({ profile, area: slot.replace(/\/.*/, ''), id, cache: false, item });
  }
  blindSpots.push(...plain.blindSpots);
  return { copies: [...copies.values()], leftovers, blindSpots, linkTargets: [], loose };
}

/** A vault that came back from a backup can have a thread both packed and plain. The lesser stays as a version. */
function fullerOf(
  packed: ListedCopy,
  pack: FileInfo,
  plain: ListedCopy | undefined,
  compareFiles: ListerSetting['compareFiles'],
): ListedCopy {
  if (!plain) return packed;
  const twins = bySlot(packed.items);
  const hasAll = placedIn(plain.items).every(({ slot, file }) => {
    const twin = twins.get(slot);
    return twin !== undefined && attempt(() => containsAll(compareFiles(twin, file))) === true;
  });
  const asVersion = (item: Item): Item => itemOf(item, item.slot, 'version');
  return hasAll
    ? { ...packed, items: [...packed.items, ...plain.items.map(asVersion)] }
    : { ...plain, items: [...plain.items, itemOf(fileTree(pack), packSlot(plain.id), 'version')] };
}
