// Finds out which paths of a store belong to which session, from their names alone.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { groupBy } from '../model/collections.js';
import { attempt, isMissing } from '../model/errors.js';
import { type FileInfo, fileTree } from '../model/files.js';
import type { Leftover, Store } from '../model/inventory.js';
import { isWithin } from '../model/paths.js';
import { type Copy, IN_PROJECT, type Item, type Role, shortId, transcriptSlot } from '../model/session.js';
import { CACHE_AREAS, ID_LENGTH, idNamedBy, isAgentTranscript, isForeignName, mayHoldSessionFiles } from './layout.js';
import { fileAt, LazyItem, realPathOf } from './trees.js';

export interface ListedCopy extends Copy {
  id: string;
  items: Item[];
  behindLink: boolean;
}

export interface Listing {
  copies: ListedCopy[];
  leftovers: Omit<Leftover, 'profile'>[];
  blindSpots: string[];
}

export interface ListingOptions {
  /** The roots of other profiles that share the store's `projects/`. */
  aliases?: readonly string[];
  isVault?: boolean;
  /** The session id that an old-style `agent-*.jsonl` records. */
  ownerOf(file: FileInfo): string | undefined;
}

const VAULT_ROLES: Partial<Record<string, Role>> = { archived: 'note', borrowed: 'borrowed', versions: 'retired' };

export function listStore(store: Store, options: ListingOptions): Listing {
  const listing: Listing = { copies: [], leftovers: [], blindSpots: [] };
  for (const entry of entriesOf(store.projects, listing)) listProject(store, entry, options, listing);
  for (const root of [store.root, ...(options.aliases ?? [])]) {
    for (const area of entriesOf(root, listing)) {
      if (area.isDirectory() && mayHoldSessionFiles(area.name)) listArea(root, area.name, options, listing);
    }
  }
  return { ...listing, leftovers: giveToOwners(listing) };
}

/** A folder that cannot be listed and may hide sessions is noted in `listing`. */
function entriesOf(folder: string, listing?: Listing): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (!isMissing(error) || folder.includes('\uFFFD')) listing?.blindSpots.push(folder);
    return [];
  }
}

function listProject(store: Store, folder: Dirent, options: ListingOptions, listing: Listing): void {
  const path = `${store.projects}/${folder.name}`;
  const behindLink = folder.isSymbolicLink();
  if (
    folder.name.startsWith('.') ||
    !(folder.isDirectory() || (behindLink && leadsToOtherFolder(path, store, listing)))
  )
    return;

  const copies = new Map<string, ListedCopy>();
  const others: [Dirent, string][] = [];
  for (const entry of entriesOf(path, listing)) {
    const id = isForeignName(entry.name) ? undefined : ownerOfEntry(entry, path, options);
    if (id === undefined) continue;
    if (entry.name !== `${id}.jsonl`) {
      others.push([entry, id]);
      continue;
    }
    const transcript = attempt(() => fileAt(`${path}/${entry.name}`));
    if (!transcript) {
      listing.blindSpots.push(`${path}/${entry.name}`);
      continue;
    }
    const item: Item = { ...fileTree(transcript), slot: transcriptSlot(id), role: 'transcript' };
    const copy = { id, folder: folder.name, transcript, items: [item], behindLink };
    copies.set(id, copy);
    listing.copies.push(copy);
  }

  for (const [entry, id] of others) {
    const copy = copies.get(id);
    const slot = copy ? `${IN_PROJECT}${entry.name}` : `projects/${folder.name}/${entry.name}`;
    const role = entry.name.startsWith(`${id}.jsonl`) ? 'retired' : 'side';
    const item = new LazyItem(`${path}/${entry.name}`, entry.isDirectory(), slot, role);
    if (copy) copy.items.push(item);
    else if (!behindLink) listing.leftovers.push({ area: 'projects', id, cache: false, item });
  }
}

/** A link to a sibling, as people make after renaming a project, would list its sessions twice. */
function leadsToOtherFolder(link: string, store: Store, listing: Listing): boolean {
  const target = attempt(() => statSync(link));
  if (!target) listing.blindSpots.push(link);
  return target?.isDirectory() === true && !isWithin(realPathOf(link), store.projects);
}

function ownerOfEntry(entry: Dirent, folder: string, options: ListingOptions): string | undefined {
  if (!isAgentTranscript(entry.name)) return idNamedBy(entry.name, 'projects');
  const file = entry.isFile() ? attempt(() => fileAt(`${folder}/${entry.name}`)) : undefined;
  return file && options.ownerOf(file);
}

function listArea(root: string, area: string, { isVault = false }: ListingOptions, listing: Listing): void {
  const cache = CACHE_AREAS.has(area);
  const role = (isVault ? VAULT_ROLES[area] : undefined) ?? 'keyed';
  for (const entry of entriesOf(`${root}/${area}`)) {
    const id = idNamedBy(entry.name, area);
    if ((id === undefined && !cache) || isForeignName(entry.name)) continue;
    const slot = `${area}/${entry.name}`;
    listing.leftovers.push({ area, id, cache, item: new LazyItem(`${root}/${slot}`, entry.isDirectory(), slot, role) });
  }
}

/** Adds what is named after a session to its copies, and returns the rest. */
function giveToOwners({ copies, leftovers }: Listing): Listing['leftovers'] {
  const byId = groupBy(copies, (copy) => copy.id);
  const byShortId = groupBy(byId.keys(), shortId);
  const ownersOf = (id: string): ListedCopy[] | undefined => {
    if (id.length === ID_LENGTH) return byId.get(id);
    const ids = byShortId.get(id);
    return ids?.length === 1 ? byId.get(ids[0]) : undefined;
  };
  return leftovers.filter(({ id, item }) => {
    const owners = id === undefined ? undefined : ownersOf(id);
    if (!owners || owners.some((copy) => copy.items.some(({ slot }) => slot === item.slot))) return true;
    for (const copy of owners) copy.items.push(item);
    return false;
  });
}
