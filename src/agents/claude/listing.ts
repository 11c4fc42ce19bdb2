// Finds out which paths of a store belong to which session, by the table in layout.ts.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { groupBy, once } from '../../model/collections.js';
import { attempt, isMissing } from '../../model/errors.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Leftover, Store } from '../../model/inventory.js';
import { isWithin, PACK_SUFFIX } from '../../model/paths.js';
import { type Item, itemOf, type Role } from '../../model/session.js';
import { fileAt, leadsThroughLink, realPathOf } from '../../system/trees.js';
import { unlistableItem, UnwalkedItem } from '../../inventory/snapshot.js';
import type { ListedCopy, ListerSetting, Listing } from '../listing.js';
import { EACH_PROJECT, IN_PROFILES, isUnlistedFolder, type LayoutRow, recognise } from './layout.js';
import { isAgentTranscript, isEvictedSessionFile, isTranscript, REGISTRY } from './names.js';
import { isForeignName, originalOfConflict } from '../../model/foreign-names.js';
import { ID_LENGTH, idNamedBy, idStart } from '../../model/ids.js';
import { transcriptName } from './slots.js';
import { IN_PROJECT } from '../../model/slots.js';
import { sharedFolderAt } from './store.js';

export interface ListingOptions extends Pick<
  ListerSetting,
  'projectFolders' | 'compareFiles' | 'packNotes' | 'onListed'
> {
  profile: string;
  /** The roots of other profiles that share the store's `projects/`. */
  aliases?: readonly string[];
  /** The session id that an old-style `agent-*.jsonl` records. */
  ownerOf: (file: FileInfo) => string | undefined;
}

export const ROWS_BY_FOLDER = groupBy(IN_PROFILES, ({ folder }) => folder);
const IN_EACH_PROJECT = ROWS_BY_FOLDER.get(EACH_PROJECT) ?? [];
const PROFILE_FOLDERS = [...ROWS_BY_FOLDER.keys()].filter((folder) => !folder.startsWith(EACH_PROJECT));

/** `concat`, not `push`: V8 reserves 16 spare slots on a push, and there is an array for each session. */
export function addItem(item: Item, copy: ListedCopy): void {
  copy.items = copy.items.concat(item);
}

export class ProfileLister {
  private readonly listing: Listing = { copies: [], leftovers: [], blindSpots: [], linkTargets: [] };
  private readonly byId = once(() => groupBy(this.listing.copies, (copy) => copy.id));
  private readonly byIdStart = once(() => groupBy(this.byId().keys(), idStart));

  constructor(
    protected readonly store: Store,
    protected readonly options: ListingOptions,
  ) {}

  list(): Listing {
    const { store, options, listing } = this;
    const folders = this.entriesOf(store.projects, true);
    listing.linkTargets = folders.flatMap((it) =>
      it.isSymbolicLink() ? realPathOf(`${store.projects}/${it.name}`) : [],
    );
    for (const entry of folders) {
      if (options.projectFolders?.has(entry.name) !== false) this.listProject(entry);
    }
    for (const leftover of listing.leftovers.splice(0)) this.assign(leftover);
    const spotsInProjects = listing.blindSpots.length;
    this.listOutsideProjects();
    // A folder that cannot be listed may hold files of any session, or show that one is open.
    const [spot] = listing.blindSpots.slice(spotsInProjects);
    if (spot !== undefined) for (const copy of listing.copies) addItem(unlistableItem(spot), copy);
    return listing;
  }

  protected listOutsideProjects(): void {
    for (const root of [this.store.root, ...(this.options.aliases ?? [])]) this.listProfile(root);
  }

  protected entriesOf(folder: string, mayHideSessions: boolean): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (mayHideSessions && (!isMissing(error) || folder.includes('\uFFFD'))) this.listing.blindSpots.push(folder);
      return [];
    }
  }

  /** A transcript or a pack that is listed and cannot be looked at hides its session. */
  protected sessionFileAt(path: string): FileInfo | undefined {
    const file = attempt(() => fileAt(path));
    if (!file) this.listing.blindSpots.push(path);
    return file;
  }

  private listProject(folder: Dirent): void {
    const { store, options, listing } = this;
    const path = `${store.projects}/${folder.name}`;
    const behindLink = folder.isSymbolicLink();
    if (folder.name.startsWith('.') || !(folder.isDirectory() || (behindLink && this.leadsOut(path)))) return;
    const entries = this.entriesOf(path, true);
    const copies = new Map(this.packedCopiesAmong?.(entries, folder.name).map((copy) => [copy.id, copy]));
    for (const copy of copies.values()) listing.copies.push(copy);
    const others: Dirent[] = [];
    for (const entry of entries) {
      const id = idNamedBy(entry.name);
      if (id !== undefined && entry.name.slice(ID_LENGTH) === PACK_SUFFIX && copies.get(id)?.pack) continue;
      if (isEvictedSessionFile(entry.name)) listing.blindSpots.push(`${path}/${entry.name}`);
      if (id === undefined || entry.name !== transcriptName(id) || copies.has(id)) {
        others.push(entry);
        continue;
      }
      const transcript = this.sessionFileAt(`${path}/${entry.name}`);
      if (!transcript) continue;
      const items = [itemOf(fileTree(transcript), IN_PROJECT + entry.name, 'transcript')];
      const copy = { id, folder: folder.name, transcript, items, behindLink };
      copies.set(id, copy);
      listing.copies.push(copy);
      options.onListed?.(listing.copies.length);
    }
    if (copies.size === 0 && !behindLink && this.takeIfEmpty(folder)) return;
    for (const entry of others) {
      const slot = `projects/${folder.name}/${entry.name}`;
      const rows = ROWS_BY_FOLDER.get(IN_PROJECT + entry.name);
      if (rows && entry.isDirectory() && !behindLink) this.listFolder(`${path}/${entry.name}`, slot, rows, false);
      this.noteConflictCopy(entry, folder.name);
      const { id, role } = this.inProject(entry, path) ?? {};
      if (id === undefined || role === undefined) continue;
      const copy = copies.get(id);
      const isAlsoPacked = copy?.pack && copy.items.some((item) => item.slot === IN_PROJECT + entry.name);
      const item = itemAt(path, entry, copy ? IN_PROJECT + entry.name : slot, isAlsoPacked ? 'version' : role);
      if (copy) addItem(item, copy);
      else if (!behindLink)
        listing.leftovers.push({ profile: options.profile, area: 'projects', id, cache: false, governed: true, item });
    }
  }

  private noteConflictCopy({ name }: Dirent, folder: string): void {
    const original = originalOfConflict(name) ?? '';
    const id = idNamedBy(original);
    if (id === undefined || ![transcriptName(id), id + PACK_SUFFIX].includes(original)) return;
    const file = attempt(() => fileAt(`${this.store.projects}/${folder}/${name}`));
    if (file?.kind === 'file')
      (this.listing.loose ??= []).push({ id, profile: this.options.profile, place: 'conflict', folder, file });
  }

  /** The client makes a project's folder, with an empty `memory/`, before the first prompt. */
  private takeIfEmpty(folder: Dirent): boolean {
    const item = itemAt(this.store.projects, folder, `projects/${folder.name}`, 'keyed');
    if (item.files.length > 0 || item.problem !== undefined || this.listing.linkTargets.includes(item.path))
      return false;
    const { profile } = this.options;
    this.listing.leftovers.push({ profile, area: 'projects', id: undefined, cache: false, governed: true, item });
    return true;
  }

  /** Only the vault has packs. */
  protected packedCopiesAmong?(entries: readonly Dirent[], folder: string): ListedCopy[];

  protected inProject(entry: Dirent, folder: string): { id: string | undefined; role: Role } | undefined {
    const { name } = entry;
    if (isForeignName(name)) return undefined;
    if (isAgentTranscript(name)) {
      const file = entry.isFile() ? attempt(() => fileAt(`${folder}/${name}`)) : undefined;
      return { id: file && this.options.ownerOf(file), role: 'side' };
    }
    const found = recognise(IN_EACH_PROJECT, name, !entry.isFile() && name.length === ID_LENGTH);
    return found && { id: found.key, role: isTranscript(name) || name.endsWith('.jsonl') ? 'retired' : 'side' };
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
      const rows = ROWS_BY_FOLDER.get(folder) ?? [];
      const path = folder === '' ? root : `${root}/${folder}`;
      if (folder !== '' && !tops.has(folder.replace(/\/.*/, ''))) continue;
      const shared = sharedFolderAt(path);
      if (shared !== undefined) this.listFolder(shared, folder, rows.filter(travels), true);
      else if (!leadsThroughLink(path)) this.listFolder(path, folder, rows, false);
    }
    for (const top of tops.values())
      if (top.isDirectory() && isUnlistedFolder(top.name)) this.listUnlisted(root, top.name);
  }

  /** `isShared`: other profiles, known or not, write to the folder too. */
  private listFolder(path: string, folder: string, rows: readonly LayoutRow[], isShared: boolean): void {
    if (this.options.projectFolders && !rows.some(travels)) return;
    const mayHideSessions = rows.some(({ tie }) => tie === 'id' || tie === 'short-id');
    for (const entry of this.entriesOf(path, mayHideSessions)) {
      const found = isForeignName(entry.name) ? undefined : recognise(rows, entry.name, isFolderLike(entry, rows));
      if (!found) continue;
      const { key, row } = found;
      // A link that no session is named in is a person's.
      if (row.tie === undefined && entry.isSymbolicLink()) continue;
      this.assign({
        profile: this.options.profile,
        area: folder.replace(/^projects\/[^/]+\//, '') || '.',
        id: row.tie === 'id' || row.tie === 'short-id' ? key : undefined,
        slug: row.tie === 'slug' ? key : undefined,
        cache: row.expires === 'cache' && !isShared,
        governed: row.expires !== undefined && !(isShared && row.tie === 'slug'),
        mentions: row.tie === undefined ? idNamedBy(entry.name) : undefined,
        needsProof: isShared,
        item: itemAt(path, entry, folder === '' ? entry.name : `${folder}/${entry.name}`, 'keyed'),
      });
    }
  }

  private listUnlisted(root: string, area: string): void {
    for (const entry of this.entriesOf(`${root}/${area}`, false)) {
      const id = isForeignName(entry.name) ? undefined : idNamedBy(entry.name);
      if (id === undefined) continue;
      const item = itemAt(`${root}/${area}`, entry, `${area}/${entry.name}`, 'keyed');
      this.assign({ profile: this.options.profile, area, id, cache: false, needsProof: true, item });
    }
  }

  /** Gives the item to its sessions, or keeps it as a leftover. When profiles share sessions, the first fills a slot. */
  protected assign(leftover: Leftover): void {
    const { id, slug, item } = leftover;
    const owners = this.ownersOf(id);
    if (owners?.every(({ items }) => items.every(({ slot }) => slot !== item.slot)))
      for (const owner of owners) addItem(item, owner);
    else if (!this.options.projectFolders || slug !== undefined) this.listing.leftovers.push(leftover);
  }

  /** The first 8 characters of an id name a session only while no other starts alike. */
  private ownersOf(id: string | undefined): readonly ListedCopy[] | undefined {
    // Items without an id arrive while projects are still being listed, which is too early to index the sessions.
    if (id === undefined) return undefined;
    if (id.length === ID_LENGTH) return this.byId().get(id);
    const ids = this.byIdStart().get(id);
    return ids?.length === 1 ? this.byId().get(ids[0]) : undefined;
  }
}

export const travels = (row: LayoutRow): boolean => row.travels === true;

/** A link counts as a folder where the table expects a session's folder. It is never followed. */
export function isFolderLike(entry: Dirent, rows: readonly LayoutRow[]): boolean {
  return entry.isDirectory() || (entry.isSymbolicLink() && rows[0]?.only === 'folder' && travels(rows[0]));
}

export function itemAt(folder: string, entry: Dirent, slot: string, role: Role): Item {
  return new UnwalkedItem(`${folder}/${entry.name}`, slot, role, entry.isDirectory());
}
