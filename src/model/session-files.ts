// A session's files by slot, and whether one copy contains another.
import { containsAll, type FileInfo, stampOf, type Tree } from './files.js';
import type { Probes } from './inventory.js';
import { lastSegment } from './paths.js';
import { type Copy, type Item, mainCopy, type Session } from './session.js';
import { isInProjects } from './slots.js';

export interface Placed {
  slot: string;
  item: Item;
  file: FileInfo;
}

export function placedIn(items: readonly Item[]): Placed[] {
  const placed: Placed[] = [];
  for (const item of items) {
    for (const file of item.files) {
      // A FIFO or a socket holds no bytes.
      if (file.kind !== 'other') placed.push({ slot: item.slot + file.path.slice(item.path.length), item, file });
    }
  }
  return placed;
}

export const transcriptSlotOf = ({ items }: Copy): string => items[0]?.slot ?? '';

/**
 * The same for every form of one file. An agent without project folders moves and compresses its transcripts, so those
 * are known by their names alone.
 */
export function identityOf({ slot, role }: Pick<Item, 'slot' | 'role'>): string {
  return (role === 'transcript' || role === 'side') && !isInProjects(slot) ? plainNameIn(slot) : slot;
}

const plainNameIn = (slot: string): string => lastSegment(slot).replace(/\.zst$/, '');

export interface FilesBySlot {
  /** Where a transcript is not in that slot, this finds its other form. */
  get(slot: string): FileInfo | undefined;
}

export function bySlot(items: readonly Item[] = []): FilesBySlot {
  const files = new Map<string, FileInfo>();
  for (const { slot, item, file } of placedIn(items))
    files.set(slot, file).set(identityOf({ slot, role: item.role }), file);
  return { get: (slot) => files.get(slot) ?? files.get(plainNameIn(slot)) };
}

/**
 * A shortcut that builds no map: whether each file has a twin at the same index in `others` (with `probes`, a twin that
 * contains it). Nearly every copy passes. After a false, the caller must still compare slot by slot.
 */
export function linesUp(items: readonly Item[], others: readonly Item[], probes?: Probes): boolean {
  return linesUpBy(items, others, (twin, file) => !probes || containsAll(probes.compare(twin, file)));
}

export function linesUpBy(
  items: readonly Item[],
  others: readonly Item[],
  fits: (twin: FileInfo, file: FileInfo, role: Item['role']) => boolean,
): boolean {
  for (const { slot, role, path, files } of items) {
    const other = others.find((it) => it.slot === slot);
    let at = 0;
    for (const file of files) {
      const twin = other?.files[at++];
      if (!other || twin?.path.slice(other.path.length) !== file.path.slice(path.length)) return false;
      if (!fits(twin, file, role)) return false;
    }
  }
  return true;
}

/** Files of a session that is still in its profile, which only the vault has now. */
export function filesOnlyInVault(session: Session, probes: Probes): Placed[] {
  if (session.standing !== 'present' || !session.inVault) return [];
  if (linesUp(session.inVault.items, mainCopy(session).items)) return [];
  const present = bySlot([...mainCopy(session).items, ...probes.borrowedItems(session)]);
  return placedIn(session.inVault.items).filter(
    ({ slot, item }) =>
      !present.get(slot) && item.role !== 'retired' && item.role !== 'version' && item.role !== 'note',
  );
}

/** A file that the client replaces and deletes as it works, such as a task, is no loss. */
export function lostFiles(session: Session, probes: Probes): Placed[] {
  return filesOnlyInVault(session, probes).filter(({ file }) => !probes.isVolatile(file.path));
}

/** All that the session owns, wherever its best copy is. The transcript comes first. */
export function ownFiles(session: Session, probes: Probes): Placed[] {
  const all = [...placedIn(mainCopy(session).items), ...lostFiles(session, probes)];
  return all.filter(({ item }) => item.role !== 'note' && item.role !== 'borrowed' && item.role !== 'version');
}

/** Whether `copy` contains every file that the session owns. A copy behind a link may be the very same files. */
export function containsEverything(copy: Session, session: Session, probes: Probes): boolean {
  return (
    !copy.behindLink && !hasStub(session) && problemIn(session) === undefined && containsOwnFiles(copy, session, probes)
  );
}

/** The comparison alone, which says nothing about a stub, a link or a file that cannot be listed. */
export function containsOwnFiles(copy: Session, session: Session, probes: Probes): boolean {
  const { items } = mainCopy(copy);
  if (linesUp(mainCopy(session).items, items, probes) && lostFiles(session, probes).length === 0) return true;
  const twins = bySlot(items);
  return ownFiles(session, probes).every(({ slot, file }) => {
    const twin = twins.get(slot);
    return twin !== undefined && containsAll(probes.compare(twin, file));
  });
}

/** Whether `copy` has every message of each of the other's transcripts. */
export function containsTranscripts(copy: Copy, other: Copy, probes: Probes): boolean {
  const further = other.items.filter(({ role }, at) => at > 0 && role === 'transcript');
  const twins = bySlot(further.length > 0 ? copy.items : []);
  const hasAll = (twin: FileInfo | undefined, file: FileInfo): boolean =>
    twin !== undefined && containsAll(probes.compare(twin, file));
  return (
    hasAll(copy.transcript, other.transcript) &&
    placedIn(further).every(({ slot, file }) => hasAll(twins.get(slot), file))
  );
}

/** Whether the client started the session afresh, so that its work is in two files. */
export function hasStub(session: Session): boolean {
  return session.standing !== 'present' && session.inProfile !== undefined;
}

export function problemIn({ inProfile, inVault }: Session): string | undefined {
  return (inProfile?.items.find(hasProblem) ?? inVault?.items.find(hasProblem))?.problem;
}

function hasProblem(item: Item): boolean {
  return item.problem !== undefined;
}

/** Undefined for a tree that the plan itself has yet to make. */
export function plannedStamp(tree: Pick<Tree, 'files'>): string | undefined {
  return tree.files.some((file) => file.plannedFrom) ? undefined : stampOf(tree);
}
