// Every transcript that the inventory has: in a profile, in the vault, in the trash, and beside an original.
import {
  agentOfFile,
  isTranscriptOf,
  mayBeTranscript,
  NAMINGS,
  slugOfPlan,
  TRANSCRIPT_FOLDERS,
} from '../../agents/names.js';
import { isTranscriptVersion, packSlot, roleInVault } from '../../inventory/vault/slots.js';
import { once, uniqueBy } from '../../model/collections.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { folderOf, isPackPath, isWithin, lastSegment } from '../../model/paths.js';
import { type Copy, type Item, itemOf, mainCopy, type Role, type Session } from '../../model/session.js';
import { hasStub, identityOf } from '../../model/session-files.js';
import type { SessionCopy, TrashedSession } from '../../model/session-copy.js';
import { IN_PROJECT, isInProjects } from '../../model/slots.js';
import { type TrashedPath, wasSetAside } from '../../model/stored/trash.js';
import { transcriptAt, trashedTranscripts } from '../commands/trashed-sessions.js';

type IdFilter = (id: string) => boolean;
type Found = Omit<SessionCopy, 'session'>;

export function everyCopy(inventory: Inventory, isWanted: IdFilter = () => true): SessionCopy[] {
  return [...copiesOutsideTrash(inventory, isWanted), ...copiesInTrash(inventory, isWanted)];
}

export function copiesOutsideTrash(inventory: Inventory, isWanted: IdFilter = () => true): SessionCopy[] {
  return [
    ...inventory.sessions.flatMap((session) => (isWanted(session.id) ? copiesOf(session, inventory) : [])),
    ...(inventory.otherHosts?.sessions ?? []).flatMap((session) =>
      isWanted(session.id) ? copyOnOtherHost(session) : [],
    ),
    ...(inventory.copies?.loose ?? []).flatMap(({ file, ...found }) =>
      isWanted(found.id) ? copyInFile(found, file, inventory) : [],
    ),
  ];
}

/** It has no owner, so nothing is planned on it. */
function copyOnOtherHost(session: Session): SessionCopy {
  const { folder, transcript } = mainCopy(session);
  return { id: session.id, profile: session.profile, place: 'profile', folder, transcript, session: () => session };
}

function copiesInTrash(inventory: Inventory, isWanted: IdFilter): SessionCopy[] {
  return trashedTranscripts(inventory, isWanted).map((trashed) => {
    const { id, profile, transcript, from, entry, project } = trashed;
    const folder = lastSegment(folderOf(from));
    const isSetAside = wasSetAside(entry);
    const found: Found = { id, profile, place: 'trash', folder, transcript, trashed, isSetAside };
    return withSession(found, () => itemsInTrash(trashed, inventory), inventory, project ?? undefined);
  });
}

/** A safety copy that its original contains is no copy of its own. */
function copiesOf(owner: Session, inventory: Inventory): SessionCopy[] {
  const { id, profile, standing, inProfile, inVault, own } = owner;
  const { folder, transcript } = mainCopy(owner);
  const place = standing === 'present' ? 'profile' : 'vault';
  const alone = own ? { ...owner, ...own } : owner;
  const copies: SessionCopy[] = [{ id, profile, place, folder, transcript, owner, session: () => alone }];
  if (inProfile && hasStub(owner)) {
    const stub: Found = { id, profile, place: 'profile', folder, transcript: inProfile.transcript, owner };
    copies.push(withSession(stub, () => inProfile.items, inventory, owner.cwd));
  }
  for (const item of inVault?.items ?? []) {
    const isSetAside = isTranscriptVersion(item.slot, id);
    const isBesideMain = item.role === 'version' && (item.slot === packSlot(id) || isTranscriptOf(item.slot, id));
    for (const file of isSetAside || isBesideMain ? item.files : [])
      copies.push(...copyInFile({ id, profile, place: 'vault', folder, owner, isSetAside }, file, inventory));
  }
  return copies;
}

/** The file is a transcript or a pack. */
function copyInFile(found: Omit<Found, 'transcript'>, { path }: FileInfo, inventory: Inventory): SessionCopy[] {
  const transcript = transcriptAt(path, found.id, inventory.probes);
  const items = (): Item[] => (isPackPath(path) ? (inventory.copies?.itemsIn(path) ?? []) : []);
  return transcript ? [withSession({ ...found, transcript }, items, inventory, found.owner?.cwd)] : [];
}

function withSession(found: Found, itemsOf: () => readonly Item[], { texts }: Inventory, cwd?: string): SessionCopy {
  const { id, profile, folder, transcript } = found;
  const session = once((): Session => {
    const naming = NAMINGS[agentOfFile(transcript.path)];
    if (!texts) throw new Error('an inventory that is only described has no transcripts to read');
    const items = itemsOf();
    const known = items.find(({ path }) => path === transcript.path)?.slot;
    const slot = (naming.projects ? undefined : known) ?? naming.transcriptSlot(id, lastSegment(transcript.path));
    const first = itemOf(fileTree(transcript), slot, 'transcript');
    const copy: Copy = { folder, transcript, items: uniqueBy([first, ...items], identityOf) };
    const read = texts.sessionFrom(id, profile, copy, cwd);
    return found.place === 'vault' ? { ...read, standing: 'archived', inProfile: undefined, inVault: copy } : read;
  });
  return { ...found, session };
}

/** The session's own files in its trash entry, in the slots that they had. Those from the transcript's store come first. */
function itemsInTrash({ id, entry, from: origin }: TrashedSession, inventory: Inventory): Item[] {
  const isInVault = (path: string): boolean => isWithin(path, inventory.vault.root);
  const isFarther = ({ from }: TrashedPath): number => Number(isInVault(from) !== isInVault(origin));
  return entry.paths
    .toSorted((a, b) => isFarther(a) - isFarther(b))
    .flatMap(({ from, stored }): Item | Item[] => {
      const path = `${entry.folder}/${stored}`;
      if (isPackPath(from)) return inventory.copies?.itemsIn(path) ?? [];
      const [slot, tree] = [slotOf(from, id, inventory), inventory.probes.treeAt(path)];
      return slot !== undefined && tree ? itemOf(tree, slot, roleOf(slot, id)) : [];
    });
}

/** Undefined for a path in no store, such as a temp folder. */
function slotOf(path: string, id: string, { profiles }: Inventory): string | undefined {
  const [name, folder, slug] = [lastSegment(path), lastSegment(folderOf(path)), slugOfPlan(path)];
  return profiles.flatMap(({ agent, store, vault }) => {
    const asPlan = slug === undefined ? undefined : NAMINGS[agent].plans?.slotOf(id, slug);
    const [top = ''] = NAMINGS[agent].transcriptFolders;
    const slots = NAMINGS[agent].projects
      ? [asPlan ?? [], IN_PROJECT + name, `${folder}/${name}`].flat()
      : [store, vault]
          .map(({ root }) => path.slice(root.length + 1))
          .concat(`${top}${path.slice(store.projects.length)}`);
    return slots.filter((slot) => [store, vault].some((it) => it.locate(slot, folder) === path));
  })[0];
}

function roleOf(slot: string, id: string): Role {
  if (!isInProjects(slot) && TRANSCRIPT_FOLDERS.includes(slot.replace(/\/.*/, '')))
    return isTranscriptOf(slot, id) ? 'transcript' : 'side';
  if (!isInProjects(slot)) return roleInVault(slot) ?? 'keyed';
  return slot.startsWith(IN_PROJECT + id) && mayBeTranscript(slot) ? 'retired' : 'side';
}
