// Where each file of a session lands in another profile, and what the copy there will look like.
import { isPlanSlot, NAMINGS } from '../../agents/names.js';
import { ownedSlot } from '../../model/slots.js';
import { groupBy, maxBy, unique, weakMemoize } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory, Profile } from '../../model/inventory.js';
import { folderOf } from '../../model/paths.js';
import { type Item, itemOf, mainCopy, type Session, sessionKey } from '../../model/session.js';
import { bySlot, type Placed, placedIn } from '../../model/session-files.js';
import type { Guard } from '../../model/step.js';
import { type Arrival, arrivalsAt, isWanted } from './arrivals.js';

export interface Transfer {
  source: Session;
  target: Profile;
  /** The target's copy of the session, if it has one. */
  existing: Session | undefined;
  folder: string;
  /** The transcript's comes first. */
  arrivals: Arrival[];
}

export function earlierCopy(source: Session, target: Profile, copies: readonly Session[]): Session | undefined {
  const inTarget = copies.filter((copy) => copy.profile === target.name);
  return inTarget.find((copy) => mainCopy(copy).folder === mainCopy(source).folder) ?? inTarget[0];
}

export function transferOf(
  source: Session,
  files: readonly Placed[],
  target: Profile,
  copies: readonly Session[],
  { probes }: Inventory,
): Transfer {
  const existing = earlierCopy(source, target, copies);
  // The client finds neither of two transcripts that have one id, so an earlier copy decides the folder.
  const { folder } = mainCopy(existing ?? source);
  const destination = { store: target.store, folder, files: bySlot(existing?.inProfile?.items) };
  const arrivals = arrivalsAt(destination, files, probes);
  // Where both have the same messages, the name comes with the source's transcript.
  const [first] = arrivals;
  if (first?.existing && lacksName(existing, source) && probes.compare(first.file, first.existing).relation === 'same')
    first.fate = 'newer';
  return { source, target, existing, folder, arrivals };
}

/** A copy can contain every message and still lack the session's name, which retain rules match on. */
export function lacksName(copy: Session | undefined, source: Session): boolean {
  return (source.own ?? source).named === true && copy?.named === false;
}

/**
 * Whether a file would arrive through a symbolic link. One that seems to be there already counts too, since it may be
 * the source's own.
 */
export function isThroughLink({ target, folder, arrivals }: Transfer): boolean {
  return arrivals.some(({ item }) => target.store.isLinked(item.slot, folder));
}

/** The paths of the session's items in the target. */
export function itemPathsOf({ target, folder, arrivals }: Transfer): string[] {
  return unique(arrivals.map(({ item }) => item.slot)).map((slot) => target.store.locate(slot, folder));
}

/** Guards that compare bytes, to check that `copy` contains each of the files. */
export function containmentGuards(files: readonly Placed[], copy: Session): Guard[] {
  const twins = bySlot(mainCopy(copy).items);
  // A file in a folder that both profiles share is the copy's own, and needs no check.
  return files
    .filter(({ slot, file }) => twins.get(slot)?.path !== file.path)
    .map(({ slot, file }) => ({ check: 'holds', holder: twins.get(slot)?.path ?? slot, of: file.path }));
}

/** The target's session as it will be after the copy. `touchedAt` is the mtime that all its files then have. */
export function projectedCopy(transfer: Transfer, inventory: Inventory, touchedAt: number | undefined): Session {
  const { source, target, existing, folder, arrivals } = transfer;
  const before = existing?.inProfile?.items ?? [
    ...adoptedItems(transfer, inventory),
    ...adoptedPlans(transfer, inventory),
  ];
  const arrived = arrivals.filter(isWanted).map(({ slot, item, file, to }): Placed => {
    const { kind, size, mtimeMs, ctimeMs, plannedFrom = file } = file;
    const planned: FileInfo = {
      path: to,
      kind,
      size,
      mtimeMs,
      ctimeMs,
      ino: -1,
      dev: target.store.device,
      plannedFrom,
    };
    return { slot, item, file: planned };
  });
  // A plan may be there already, for another session.
  const plans = arrivals.flatMap((it) => (isPlanSlot(it.slot) && it.existing ? { ...it, file: it.existing } : []));
  const placed = new Map([...placedIn(before), ...plans, ...arrived].map((it) => [it.slot, it]));
  const filled = [...groupBy(placed.values(), ({ item }) => item.slot)].map(([slot, group]): Item => {
    const path = target.store.locate(slot, folder);
    const files = group.map(({ file }) => file);
    const folders = unique(files.flatMap((file) => (file.path === path ? [] : [path, folderOf(file.path)])));
    const changedAt = touchedAt ?? maxBy(files, (file) => file.mtimeMs);
    return itemOf({ path, files, folders, changedAt, problem: undefined }, slot, group[0].item.role);
  });
  const empty = before.filter((item) => !filled.some(({ slot }) => slot === item.slot));
  const items = [...filled, ...empty].sort((a, b) => Number(b.role === 'transcript') - Number(a.role === 'transcript'));
  const transcript = items[0]?.files[0] ?? mainCopy(source).transcript;
  const facts = existing && arrivals[0]?.fate === 'contained' ? existing : source;
  return {
    ...facts,
    ...facts.own,
    own: undefined,
    key: sessionKey(target.name, folder, source.id),
    profile: target.name,
    standing: 'present',
    inProfile: { folder, transcript, items },
    inVault: existing?.inVault,
    purged: false,
    behindLink: false,
  };
}

/** Leftovers in the target that are named after the session belong to the new copy. */
function adoptedItems({ source, target, folder }: Transfer, inventory: Inventory): Item[] {
  return leftoversOf(inventory, source.id)
    .filter(({ profile, item }) => profile === target.name && item.role !== 'temp')
    .map(({ item }) => itemOf(item, ownedSlot(item.slot, folder), item.role));
}

/** The target may have a plan that the source has lost. */
function adoptedPlans({ source, target, folder }: Transfer, { probes }: Inventory): Item[] {
  return (source.slugs ?? []).flatMap((slug): Item | [] => {
    const slot = NAMINGS[source.agent].plans?.slotOf(source.id, slug);
    const tree = slot === undefined ? undefined : probes.treeAt(target.store.locate(slot, folder));
    return slot !== undefined && tree ? itemOf(tree, slot, 'keyed') : [];
  });
}

const leftoversById = weakMemoize(({ leftovers }: Inventory) => groupBy(leftovers, ({ id }) => id));

function leftoversOf(inventory: Inventory, id: string): Inventory['leftovers'] {
  return leftoversById(inventory).get(id) ?? [];
}
