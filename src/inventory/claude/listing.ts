// Finds out which paths of a store belong to which session, by the table of places.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { groupBy, once } from '../../model/collections.js';
import { attempt, isMissing } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Leftover, Store } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { type Copy, type Item, type Role, shortId } from '../../model/session.js';
import { fileAt, LazyItem, realPathOf } from '../../system/trees.js';
import { ID_LENGTH, idNamedBy, isAgentTranscript, isForeignName, isTranscript, REGISTRY } from './names.js';
import { EACH_PROJECT, isUnlistedFolder, type Place, PLACES, recognise } from './places.js';
import { IN_PROJECT } from './slots.js';
import { sharedFolderAt } from './store.js';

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
const PLACES_BY_FOLDER = groupBy(PLACES, ({ folder }) => folder);
const IN_EACH_PROJECT = PLACES_BY_FOLDER.get(EACH_PROJECT) ?? [];
const PROFILE_FOLDERS = [...PLACES_BY_FOLDER.keys()].filter((folder) => !folder.startsWith(EACH_PROJECT));

export function listStore(store: Store, options: ListingOptions): Listing {
  return new Lister(store, options).list();
}

/** `concat`, not `push`: V8 reserves 16 spare slots on a push, and there is an array for each session. */
export function addItem(item: Item, copy: ListedCopy): void {
  copy.items = copy.items.concat(item);
}

class Lister {
  private readonly listing: Listing = { copies: [], leftovers: [], blindSpots: [] };
  private readonly byId = once(() => groupBy(this.listing.copies, (copy) => copy.id));
  private readonly byShortId = once(() => groupBy(this.byId().keys(), shortId));

  constructor(
    private readonly store: Store,
    private readonly options: ListingOptions,
  ) {}

  list(): Listing {
    const { store, options, listing } = this;
    for (const entry of this.entriesOf(store.projects, true)) {
      if (options.folders?.has(entry.name) !== false) this.listProject(entry);
    }
    for (const leftover of listing.leftovers.splice(0)) this.assign(leftover);
    const spotsInProjects = listing.blindSpots.length;
    if (options.isVault) this.listVault();
    else for (const root of [store.root, ...(options.aliases ?? [])]) this.listProfile(root);
    // Any session may have files there, or be open, so none is known whole.
    const [spot] = listing.blindSpots.slice(spotsInProjects);
    if (spot !== undefined) for (const copy of listing.copies) addItem(unlistable(spot), copy);
    return listing;
  }

  private entriesOf(folder: string, mayHideSessions: boolean): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (mayHideSessions && (!isMissing(error) || folder.includes('\uFFFD'))) this.listing.blindSpots.push(folder);
      return [];
    }
  }

  private listProject(folder: Dirent): void {
    const { store, options, listing } = this;
    const path = `${store.projects}/${folder.name}`;
    const behindLink = folder.isSymbolicLink();
    if (folder.name.startsWith('.') || !(folder.isDirectory() || (behindLink && this.leadsOut(path)))) return;
    const copies = new Map<string, ListedCopy>();
    const others: Dirent[] = [];
    for (const entry of this.entriesOf(path, true)) {
      const id = idNamedBy(entry.name);
      if (id === undefined || entry.name !== `${id}.jsonl`) {
        others.push(entry);
        continue;
      }
      const transcript = attempt(() => fileAt(`${path}/${entry.name}`));
      if (!transcript) {
        listing.blindSpots.push(`${path}/${entry.name}`);
        continue;
      }
      const items = [new LazyItem(transcript.path, IN_PROJECT + entry.name, 'transcript', transcript)];
      const copy = { id, folder: folder.name, transcript, items, behindLink };
      copies.set(id, copy);
      listing.copies.push(copy);
      options.onListed?.(listing.copies.length);
    }
    for (const entry of others) {
      const slot = `projects/${folder.name}/${entry.name}`;
      const places = PLACES_BY_FOLDER.get(IN_PROJECT + entry.name);
      if (places && entry.isDirectory() && !behindLink) this.listPlace(`${path}/${entry.name}`, slot, places, false);
      const { id, role } = this.inProject(entry, path) ?? {};
      if (id === undefined || role === undefined) continue;
      const copy = copies.get(id);
      const item = itemAt(path, entry, copy ? IN_PROJECT + entry.name : slot, role);
      if (copy) addItem(item, copy);
      else if (!behindLink)
        listing.leftovers.push({ profile: options.profile, area: 'projects', id, cache: false, item });
    }
  }

  private inProject(entry: Dirent, folder: string): { id: string | undefined; role: Role } | undefined {
    const { name } = entry;
    if (isForeignName(name)) return undefined;
    if (isAgentTranscript(name)) {
      const file = entry.isFile() ? attempt(() => fileAt(`${folder}/${name}`)) : undefined;
      return { id: file && this.options.ownerOf(file), role: 'side' };
    }
    const found = recognise(IN_EACH_PROJECT, name, !entry.isFile() && name.length === ID_LENGTH);
    if (found) return { id: found.key, role: isTranscript(name) || name.endsWith('.jsonl') ? 'retired' : 'side' };
    return this.options.isVault ? { id: idNamedBy(name), role: 'retired' } : undefined;
  }

  /** A link to a sibling, as people make after renaming a project, would list its sessions twice. */
  private leadsOut(link: string): boolean {
    const target = attempt(() => statSync(link));
    if (!target) this.listing.blindSpots.push(link);
    return target?.isDirectory() === true && !isWithin(realPathOf(link), this.store.projects);
  }

  private listProfile(root: string): void {
    const tops = new Map(this.entriesOf(root, true).map((entry) => [entry.name, entry]));
    if (tops.has(REGISTRY)) this.entriesOf(`${root}/${REGISTRY}`, true);
    for (const folder of PROFILE_FOLDERS) {
      const places = PLACES_BY_FOLDER.get(folder) ?? [];
      const path = folder === '' ? root : `${root}/${folder}`;
      if (folder !== '' && !tops.has(folder.replace(/\/.*/, ''))) continue;
      const shared = sharedFolderAt(path);
      if (shared !== undefined) this.listPlace(shared, folder, places.filter(travels), true);
      else if (realPathOf(path) === path) this.listPlace(path, folder, places, false);
    }
    for (const top of tops.values())
      if (top.isDirectory() && isUnlistedFolder(top.name)) this.listUnlisted(root, top.name);
  }

  /** `isShared`: other profiles, known or not, write to the folder too. */
  private listPlace(path: string, folder: string, places: readonly Place[], isShared: boolean): void {
    if (this.options.folders && !places.some(travels)) return;
    const mayHideSessions = places.some(({ tie }) => tie === 'id' || tie === 'short-id');
    for (const entry of this.entriesOf(path, mayHideSessions)) {
      const found = isForeignName(entry.name) ? undefined : recognise(places, entry.name, isFolderLike(entry, places));
      if (!found) continue;
      const { key, place } = found;
      this.assign({
        profile: this.options.profile,
        area: folder.replace(/^projects\/[^/]+\//, '') || '.',
        id: place.tie === 'id' || place.tie === 'short-id' ? key : undefined,
        slug: place.tie === 'slug' ? key : undefined,
        cache: place.expires === 'cache' && !isShared,
        needsWitness: isShared,
        item: itemAt(path, entry, folder === '' ? entry.name : `${folder}/${entry.name}`, 'keyed'),
      });
    }
  }

  private listUnlisted(root: string, area: string): void {
    for (const entry of this.entriesOf(`${root}/${area}`, false)) {
      const id = isForeignName(entry.name) ? undefined : idNamedBy(entry.name);
      if (id === undefined) continue;
      const item = itemAt(`${root}/${area}`, entry, `${area}/${entry.name}`, 'keyed');
      this.assign({ profile: this.options.profile, area, id, cache: false, needsWitness: true, item });
    }
  }

  /** Only sessionctl writes there, so every name with an id counts, also one that an earlier release took along. */
  private listVault(): void {
    const { root } = this.store;
    for (const top of this.entriesOf(root, true)) {
      if (!top.isDirectory() || top.name.startsWith('.') || top.name === 'projects') continue;
      const places = PLACES_BY_FOLDER.get(top.name)?.filter(travels);
      for (const entry of this.entriesOf(`${root}/${top.name}`, true)) {
        const found = places && recognise(places, entry.name, isFolderLike(entry, places));
        const id = idNamedBy(entry.name) ?? found?.key;
        if (id === undefined || isForeignName(entry.name)) continue;
        const isCurrent = found !== undefined || top.name === 'plans' || isUnlistedFolder(top.name);
        const role = VAULT_ROLES[top.name] ?? (isCurrent ? 'keyed' : 'retired');
        const item = itemAt(`${root}/${top.name}`, entry, `${top.name}/${entry.name}`, role);
        this.assign({ profile: this.options.profile, area: top.name, id, cache: false, item });
      }
    }
  }

  /** Gives the item to its sessions, if the store has them. Of profiles that share theirs, only one can fill a slot. */
  private assign(leftover: Leftover): void {
    const { id, slug, item } = leftover;
    const owners = this.ownersOf(id);
    if (owners?.every(({ items }) => items.every(({ slot }) => slot !== item.slot)))
      for (const owner of owners) addItem(item, owner);
    else if (!this.options.folders || slug !== undefined) this.listing.leftovers.push(leftover);
  }

  /** The first 8 characters of an id name a session only while no other starts alike. */
  private ownersOf(id: string | undefined): readonly ListedCopy[] | undefined {
    if (id === undefined || id.length === ID_LENGTH) return this.byId().get(id ?? '');
    const ids = this.byShortId().get(id);
    return ids?.length === 1 ? this.byId().get(ids[0]) : undefined;
  }
}

const travels = (place: Place): boolean => place.travels === true;

/** A link stands for whichever kind the place has. It is never followed. */
function isFolderLike(entry: Dirent, places: readonly Place[]): boolean {
  return entry.isDirectory() || (entry.isSymbolicLink() && places[0]?.only === 'folder' && travels(places[0]));
}

function itemAt(folder: string, entry: Dirent, slot: string, role: Role): Item {
  return new LazyItem(`${folder}/${entry.name}`, slot, role, entry.isDirectory() ? 'folder' : undefined);
}

function unlistable(path: string): Item {
  const problem = `${path} cannot be listed`;
  return { path, slot: 'unlistable', role: 'keyed', files: [], folders: [], changedAt: -Infinity, problem };
}
