// Finds out which paths of a store belong to which session, from their names alone.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { groupBy, once } from '../model/collections.js';
import { attempt, isMissing } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import type { Leftover, Store } from '../model/inventory.js';
import { isWithin } from '../model/paths.js';
import { type Copy, IN_PROJECT, type Item, type Role, shortId } from '../model/session.js';
import {
  CACHE_AREAS,
  ID_LENGTH,
  idNamedBy,
  isAgentTranscript,
  isForeignName,
  KEYED_AREAS,
  mayHoldSessionFiles,
  REGISTRY,
} from './layout.js';
import { fileAt, LazyItem, realPathOf } from './trees.js';

export interface ListedCopy extends Copy {
  id: string;
  items: Item[];
  behindLink: boolean;
}

export interface Listing {
  copies: ListedCopy[];
  leftovers: Leftover[];
  blindSpots: string[];
}

export interface ListingOptions {
  profile: string;
  /** The roots of other profiles that share the store's `projects/`. */
  aliases?: readonly string[];
  isVault?: boolean;
  /** Only these project folders. What has no owner among them is then left out, since it may have one elsewhere. */
  folders?: ReadonlySet<string>;
  onListed?: (sessions: number) => void;
  /** The session id that an old-style `agent-*.jsonl` records. */
  ownerOf: (file: FileInfo) => string | undefined;
}

const VAULT_ROLES: Partial<Record<string, Role>> = { archived: 'note', borrowed: 'borrowed', versions: 'retired' };

export function listStore(store: Store, options: ListingOptions): Listing {
  const listing: Listing = { copies: [], leftovers: [], blindSpots: [] };
  for (const entry of entriesOf(store.projects, listing)) {
    if (options.folders?.has(entry.name) !== false) listProject(store, entry, options, listing);
  }
  const ownersOf = ownersAmong(listing.copies);
  listing.leftovers = listing.leftovers.filter(({ id, item }) => !giveTo(ownersOf(id), item) && !options.folders);

  const spotsInProjects = listing.blindSpots.length;
  for (const root of [store.root, ...(options.aliases ?? [])]) {
    for (const area of entriesOf(root, listing)) {
      if (area.name === REGISTRY) entriesOf(`${root}/${REGISTRY}`, listing);
      else if (area.isDirectory() && mayHoldSessionFiles(area.name, options.isVault === true))
        listArea(root, area.name, options, ownersOf, listing);
    }
  }
  // Any session may have files there, or be open, so none is known whole.
  const [spot] = listing.blindSpots.slice(spotsInProjects);
  if (spot !== undefined) for (const copy of listing.copies) add(unlistable(spot), copy);
  return listing;
}

/** An array that has been pushed to keeps room for 16 more. */
function add(item: Item, copy: ListedCopy): void {
  copy.items = copy.items.concat(item);
}

function unlistable(path: string): Item {
  return {
    path,
    slot: 'unlistable',
    role: 'keyed',
    files: [],
    folders: [],
    changedAt: -Infinity,
    problem: `${path} cannot be listed`,
  };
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
  const others: { entry: Dirent; id: string }[] = [];
  for (const entry of entriesOf(path, listing)) {
    const { name } = entry;
    const id = ownerOfEntry(entry, path, options);
    if (id === undefined) continue;
    if (name.length !== ID_LENGTH + '.jsonl'.length || !name.endsWith('.jsonl') || !name.startsWith(id)) {
      others.push({ entry, id });
      continue;
    }
    const transcript = attempt(() => fileAt(`${path}/${name}`));
    if (!transcript) {
      listing.blindSpots.push(`${path}/${name}`);
      continue;
    }
    const copy = {
      id,
      folder: folder.name,
      transcript,
      items: [new LazyItem(transcript.path, IN_PROJECT + name, 'transcript', transcript)],
      behindLink,
    };
    copies.set(id, copy);
    listing.copies.push(copy);
    options.onListed?.(listing.copies.length);
  }

  for (const { entry, id } of others) {
    const { name } = entry;
    const copy = copies.get(id);
    const slot = copy ? IN_PROJECT + name : `projects/${folder.name}/${name}`;
    const role = name.startsWith(`${id}.jsonl`) ? 'retired' : 'side';
    const item = new LazyItem(`${path}/${name}`, slot, role, entry.isDirectory() ? 'folder' : undefined);
    if (copy) add(item, copy);
    else if (!behindLink)
      listing.leftovers.push({ profile: options.profile, area: 'projects', id, cache: false, item });
  }
}

/** A link to a sibling, as people make after renaming a project, would list its sessions twice. */
function leadsToOtherFolder(link: string, store: Store, listing: Listing): boolean {
  const target = attempt(() => statSync(link));
  if (!target) listing.blindSpots.push(link);
  return target?.isDirectory() === true && !isWithin(realPathOf(link), store.projects);
}

function ownerOfEntry(entry: Dirent, folder: string, options: ListingOptions): string | undefined {
  if (isForeignName(entry.name)) return undefined;
  if (!isAgentTranscript(entry.name)) return idNamedBy(entry.name, 'projects');
  const file = entry.isFile() ? attempt(() => fileAt(`${folder}/${entry.name}`)) : undefined;
  return file && options.ownerOf(file);
}

type OwnersOf = (id: string | undefined) => readonly ListedCopy[] | undefined;

function listArea(root: string, area: string, options: ListingOptions, ownersOf: OwnersOf, listing: Listing): void {
  const { profile, isVault = false, folders } = options;
  const role = (isVault ? VAULT_ROLES[area] : undefined) ?? 'keyed';
  for (const entry of entriesOf(`${root}/${area}`, KEYED_AREAS.has(area) || isVault ? listing : undefined)) {
    const id = idNamedBy(entry.name, area);
    const owners = ownersOf(id);
    // The client writes only files there, so a folder is somebody's own.
    const cache = CACHE_AREAS.has(area) && !entry.isDirectory();
    if ((id === undefined && !cache) || (folders && !owners) || isForeignName(entry.name)) continue;
    const slot = `${area}/${entry.name}`;
    const item = new LazyItem(`${root}/${slot}`, slot, role, entry.isDirectory() ? 'folder' : undefined);
    if (!giveTo(owners, item)) listing.leftovers.push({ profile, area, id, cache, item });
  }
}

/** The first 8 characters of an id name a session only while no other starts alike. */
function ownersAmong(copies: readonly ListedCopy[]): OwnersOf {
  const byId = groupBy(copies, (copy) => copy.id);
  const byShortId = once(() => groupBy(byId.keys(), shortId));
  return (id) => {
    if (id === undefined || id.length === ID_LENGTH) return byId.get(id ?? '');
    const ids = byShortId().get(id);
    return ids?.length === 1 ? byId.get(ids[0]) : undefined;
  };
}

/** False when nobody takes it. Of two profiles that share their sessions, only one can fill a slot. */
function giveTo(owners: readonly ListedCopy[] | undefined, item: Item): boolean {
  if (!owners || owners.some(({ items }) => items.some(({ slot }) => slot === item.slot))) return false;
  for (const owner of owners) add(item, owner);
  return true;
}
