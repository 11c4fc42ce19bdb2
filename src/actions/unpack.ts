// A pack cannot be changed in part. To change one of its files, a run first unpacks it into a plain archive.
import { archiveNoteSlot } from '../inventory/vault/slots.js';
import { sumBy, uniqueBy } from '../model/collections.js';
import { type FileInfo, fileTree, treeBytes } from '../model/files.js';
import { type Inventory, type Probes, profileNamed, type Store } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import { type Copy, isInPack, type Item, itemOf, type Pack, type Session } from '../model/session.js';
import { placedIn, plannedStamp } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { recordText } from '../model/stored/records.js';
import { arrivalsAt, copySteps } from './copies/arrivals.js';
import { actionOn } from './new-action.js';

/** The note that marks the plain archive. */
const UNPACKED_NOTE = recordText({ unpacked: true });

/** The text of a plain archive's note. If this run's unpacking writes the note, it is not on the disk yet. */
export function noteTextOf({ path, files }: Item, probes: Probes): string | undefined {
  return files[0]?.plannedFrom ? UNPACKED_NOTE : probes.textAt(path);
}

/** The actions of `build` for the session as a plain archive. If there are any, a packed one is unpacked first. */
export function afterUnpacking(session: Session, inventory: Inventory, build: (plain: Session) => Draft[]): Draft[] {
  const { inVault } = session;
  if (!inVault?.pack) return build(session);
  const { path } = inVault.pack.file;
  const drafts = build(asUnpacked(session, inventory)).map((it) => ({ ...it, awaits: [...(it.awaits ?? []), path] }));
  return drafts.length === 0 ? [] : [unpackAction(session, inVault, inVault.pack, inventory), ...drafts];
}

/** The session as it will be. Each of its files in the vault is `plannedFrom` the one in the pack. */
export function asUnpacked(session: Session, inventory: Inventory): Session {
  const { inVault } = session;
  const packFile = inVault?.pack?.file.files[0];
  if (!inVault || !packFile) return session;
  const { vault } = profileNamed(inventory, session.profile);
  // The pack's items come first, and take the place of plain ones in the same slot.
  const items = uniqueBy(inVault.items, ({ slot }) => slot).map((item) =>
    isInPack(item, inVault) ? unpackedItem(item, vault, inVault) : item,
  );
  if (!items.some(({ role }) => role === 'note')) {
    const slot = archiveNoteSlot(session.id);
    const note = { ...packFile, path: vault.locate(slot, inVault.folder), size: 0, plannedFrom: packFile };
    items.push(itemOf(fileTree(note), slot, 'note'));
  }
  const transcript = items[0]?.files[0] ?? inVault.transcript;
  return { ...session, inVault: { ...inVault, pack: undefined, transcript, items } };
}

function unpackedItem(item: Item, vault: Store, { folder }: Copy): Item {
  const path = vault.locate(item.slot, folder);
  const moved = (inPack: string): string => path + inPack.slice(item.path.length);
  const planned = (file: FileInfo): FileInfo => ({
    ...file,
    path: moved(file.path),
    dev: vault.device,
    ino: -1,
    plannedFrom: file,
  });
  return { ...item, path, files: item.files.map(planned), folders: item.folders.map(moved) };
}

function unpackAction(session: Session, copy: Copy, pack: Pack, inventory: Inventory): Draft {
  const { probes } = inventory;
  const { vault } = profileNamed(inventory, session.profile);
  const { folder } = copy;
  const items = copy.items.filter((item) => isInPack(item, copy));
  const copies = items.flatMap((item): Step[] => {
    const to = vault.locate(item.slot, folder);
    if (!probes.treeAt(to)) return [{ op: 'copy', from: item.path, to }];
    // The pack is about to go, so a file in the way that lacks any of its bytes makes room, by way of the trash.
    const arrivals = arrivalsAt({ store: vault, folder, files: new Map() }, placedIn([item]), probes);
    const wanted = arrivals.map((it) => (it.fate === 'diverged' ? { ...it, fate: 'newer' as const } : it));
    return copySteps(wanted, probes, false);
  });
  const plainNote = vault.locate(archiveNoteSlot(session.id), folder);
  return actionOn(session, {
    type: 'unpack',
    reason: 'its files are needed one by one',
    bytes: sumBy(items, treeBytes),
    effect: 'copied',
    steps: [
      ...(probes.treeAt(plainNote) ? [] : [{ op: 'write', path: plainNote, text: UNPACKED_NOTE } as const]),
      ...copies,
      ...packRemovalSteps(copy, pack, vault, folder),
    ],
  });
}

/** Removes a pack and its note, once the pack's every byte is in that folder of `store`. */
export function packRemovalSteps(copy: Copy, { file, note }: Pack, store: Store, folder: string): Step[] {
  const trees = copy.items
    .filter((item) => isInPack(item, copy))
    .map(({ path, slot, role }) => ({
      path: store.locate(slot, folder),
      name: path.slice(file.path.length + 1),
      slot,
      role,
    }));
  return [
    ...(note ? [{ op: 'erase', path: note.path, describes: file.path } as const] : []),
    { op: 'unpack', path: file.path, trees, stamp: plannedStamp(file) },
  ];
}
