// Packing an archived session. Plans, borrowed tool results and older versions stay outside the pack, so that each can
// be removed on its own.
import { isPlanSlot } from '../agents/names.js';
import { nameInPack, packNoteSlot, packSlot } from '../inventory/vault/slots.js';
import { sumBy, uniqueBy } from '../model/collections.js';
import { containsAll, type FileInfo, treeBytes } from '../model/files.js';
import { type Inventory, profileNamed } from '../model/inventory.js';
import { folderOf, pathInPack } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import { type Item, mainCopy, type Session } from '../model/session.js';
import { bySlot, identityOf, placedIn, plannedStamp } from '../model/session-files.js';
import type { DropStep, PackedTree, Step } from '../model/step.js';
import { isLeftBehind } from './copies/follow-moved-session.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { actionOn, changesOf, type Labels } from './new-action.js';
import { asUnpacked, noteTextOf } from './unpack.js';

export function isPackable({ role, slot, files, folders }: Item): boolean {
  const isOwn = role === 'transcript' || role === 'side' || role === 'keyed' || role === 'retired';
  return isOwn && !isPlanSlot(slot) && (folders.length > 0 || files.some(({ kind }) => kind !== 'other'));
}

/** The paths of a session's pack and of its note. */
export interface PackPlaces {
  pack: string;
  note: string;
}

export function packPlacesOf(session: Session, inventory: Inventory): PackPlaces {
  const { vault } = profileNamed(inventory, session.profile);
  const { folder } = session.inVault ?? mainCopy(session);
  return { pack: vault.locate(packSlot(session.id), folder), note: vault.locate(packNoteSlot(session.id), folder) };
}

function packingSteps(session: Session, { pack, note }: PackPlaces, trees: PackedTree[], inventory: Inventory): Step[] {
  // A note that is there already is that of a pack which was lost.
  const stale: Step[] = !session.inVault?.pack && inventory.probes.treeAt(note) ? [{ op: 'trash', path: note }] : [];
  return [...stale, { op: 'pack', path: pack, trees }, { op: 'describe', path: note, pack }];
}

function treeOf(item: Item, folder: string): PackedTree {
  const { path, slot, role } = item;
  return { path, name: nameInPack(slot, folder), slot, role, stamp: plannedStamp(item) };
}

/** Whether the profile's files are all that the pack needs: the vault has no byte of them that they lack. */
export function packsFromProfile(session: Session, { probes }: Inventory): boolean {
  if (session.standing !== 'present' || session.inVault?.pack || isLeftBehind(session)) return false;
  const safe = session.inVault?.items;
  if (!safe) return true;
  if (safe.some(({ role }) => role === 'note')) return false;
  const originals = bySlot(mainCopy(session).items);
  const slots = new Set(mainCopy(session).items.map(({ slot }) => slot));
  return placedIn(safe.filter(isPackable)).every(({ slot, item, file }) => {
    const original = originals.get(slot);
    const comparison = original && probes.compare(original, file);
    return comparison !== undefined && slots.has(item.slot) && comparison.byBytes && containsAll(comparison);
  });
}

/** Packs the files where they are, so that the vault needs no room for them. Their safety copies go too. */
export function packFromProfileSteps(session: Session, staying: StayingSessions, inventory: Inventory): Step[] {
  const { folder, items } = mainCopy(session);
  const packed = items.filter(isPackable);
  const trees = packed.map((item) => treeOf(item, folder));
  const places = packPlacesOf(session, inventory);
  const inPack = `${places.pack}/`;
  const drop = (path: string, slot: string, was?: DropStep['was']): DropStep => {
    const name = trees.find((tree) => tree.slot === slot)?.name ?? nameInPack(slot, folder);
    return { op: 'drop', path, twin: inPack + name, was };
  };
  const stateOf = ({ size, mtimeMs }: FileInfo): DropStep['was'] => ({ size, mtimeMs, linked: false });
  const safetyCopies = placedIn(session.inVault?.items.filter(isPackable) ?? []);
  const originals = packed.flatMap((item) => {
    if (staying.share(item, session)) return [];
    if (!item.files.some((file) => staying.borrows(file))) return drop(item.path, item.slot);
    return placedIn([item]).flatMap(({ slot, file }) => (staying.borrows(file) ? [] : drop(file.path, slot)));
  });
  return [
    ...packingSteps(session, places, trees, inventory),
    ...safetyCopies.map(({ slot, file }) => drop(file.path, slot, stateOf(file))),
    ...originals,
  ];
}

/** Packs what the vault has of a session, once the action `archiving`, if there is one, has put it all there. */
export function packAction(listed: Session, labels: Labels, inventory: Inventory, archiving?: Draft): Draft {
  const session = asUnpacked(listed, inventory);
  const { vault } = profileNamed(inventory, session.profile);
  const { folder, items: own } = mainCopy(session);
  const items = uniqueBy([...own, ...(session.inVault?.items ?? [])].filter(isPackable), identityOf);
  const trees = items.map((item): PackedTree => {
    const tree = treeOf(item, folder);
    return archiving ? { ...tree, path: vault.locate(item.slot, folder), stamp: undefined } : tree;
  });
  const settled = { ...session, inVault: { ...mainCopy(session), items, pack: listed.inVault?.pack } };
  const places = packPlacesOf(settled, inventory);
  const plainNotes = [
    ...(session.inVault?.items ?? []).flatMap((item) =>
      item.role === 'note' ? { path: item.path, text: noteTextOf(item, inventory.probes) ?? '' } : [],
    ),
    ...(archiving?.steps.filter((step) => step.op === 'write') ?? []),
  ];
  const bytes = sumBy(items, treeBytes);
  return actionOn(session, {
    type: 'pack',
    ...labels,
    bytes,
    effect: 'moved',
    // If the session was archived from another disk, that action has counted the space already.
    ...(archiving?.frees === undefined && { frees: bytes, packsHere: true }),
    steps: [
      ...packingSteps(settled, places, trees, inventory),
      ...trees.map(({ path, name }): Step => ({ op: 'drop', path, twin: pathInPack(places.pack, name) })),
      ...plainNotes.map(({ path, text }): Step => ({ op: 'erase', path, text })),
    ],
    awaits: archiving && changesOf([archiving]),
    vacate: trees.map(({ path }) => folderOf(path)),
  });
}

/** Writes the note of a pack again, where it is lost or does not fit. */
export function renewNoteAction(session: Session, inventory: Inventory): Draft | undefined {
  const pack = session.inVault?.pack;
  if (!pack || pack.fitsNote || pack.isDamaged) return undefined;
  const { note } = packPlacesOf(session, inventory);
  const clearing: Step[] = pack.note ? [{ op: 'erase', path: note, describes: pack.file.path }] : [];
  const steps: Step[] = [...clearing, { op: 'describe', path: note, pack: pack.file.path }];
  return actionOn(session, { type: 'describe', reason: 'the note of its pack is lost or damaged', steps });
}
