// Adds up the profiles, the vault and the trash, counting each file once however many hard links it has.
import { AGENTS } from '../../agents/index.js';
import { type Outside, restOf, restOutsideProfiles } from '../../inventory/other-files.js';
import { compareText, groupBy, listOf, memoize, sumBy } from '../../model/collections.js';
import type { FileInfo, Inode, Tree } from '../../model/files.js';
import type { Inventory, Leftover, Profile } from '../../model/inventory.js';
import type { FileKind, KindSpace, ProfileSpace, Space, VaultSpace } from '../../model/outputs/report.js';
import { type Session, storedItems } from '../../model/session.js';
import { treeAt } from '../../system/trees.js';

export interface Measurement {
  space: Space;
  /** A session's part of `space.bytes`. */
  diskBytesOf: (session: Session) => number;
  /** What is in the profiles and is neither a session's nor a leftover, so that no rule and no cleanup touches it. */
  restBytes: number;
}

class Ledger {
  readonly kinds = new Map<FileKind, KindSpace>();
  readonly problems = new Set<string>();
  readonly bySession = new Map<Session, number>();
  restBytes = 0;
  private readonly seenOn = memoize<number, Set<Inode>>(() => new Set());

  has({ dev, ino }: FileInfo): boolean {
    return this.seenOn(dev).has(ino);
  }

  /** The bytes of the tree's files that were not counted before. */
  add(tree: Tree, kindOf: (file: FileInfo) => FileKind, owner?: Session): number {
    if (tree.problem !== undefined) this.problems.add(tree.problem);
    let bytes = 0;
    for (const file of tree.files) {
      if (this.has(file)) continue;
      this.seenOn(file.dev).add(file.ino);
      const kind = kindOf(file);
      const sum = this.kinds.get(kind) ?? { kind, files: 0, bytes: 0 };
      this.kinds.set(kind, { kind, files: sum.files + 1, bytes: sum.bytes + file.size });
      bytes += file.size;
    }
    if (owner) this.bySession.set(owner, (this.bySession.get(owner) ?? 0) + bytes);
    return bytes;
  }
}

export function measure(inventory: Inventory): Measurement {
  const { sessions, trash } = inventory;
  const ledger = new Ledger();
  // The order decides whose a shared file is: a profile's before the vault's, and the trash's last.
  const profiles = measureProfiles(inventory, ledger);
  const vault = measureVault(inventory, ledger);
  const trashBytes = sumBy(listOf(treeAt(trash.root)), (tree) => ledger.add(tree, () => 'trash'));

  const diskBytesOf = (session: Session): number => ledger.bySession.get(session) ?? 0;
  const projects = [...groupBy(sessions, ({ project }) => project ?? null)].map(([project, group]) => ({
    project,
    orphaned: group.every(({ directory }) => directory === 'deleted'),
    sessions: group.length,
    bytes: sumBy(group, diskBytesOf),
  }));
  const space: Space = {
    bytes: sumBy(ledger.kinds.values(), ({ bytes }) => bytes),
    sessions: sessions.length,
    profiles: largestFirst(profiles, ({ name }) => name),
    projects: largestFirst(projects, ({ project }) => project ?? ''),
    kinds: largestFirst([...ledger.kinds.values()], ({ kind }) => kind),
    vault,
    trash: { path: trash.root, entries: trash.entries().length, bytes: trashBytes },
    problems: [...ledger.problems].sort(),
  };
  return { space, diskBytesOf, restBytes: ledger.restBytes };
}

function measureProfiles(inventory: Inventory, ledger: Ledger): ProfileSpace[] {
  const { profiles, sessions, leftovers, vault, trash } = inventory;
  const known = new Set([
    ...sessions.flatMap(({ inProfile }) => inProfile?.items.map(({ path }) => path) ?? []),
    ...leftovers.map(({ item }) => item.path),
    // Any of these may lie inside a profile.
    ...[vault.root, trash.root, ...profiles.map(({ store }) => store.root)],
  ]);
  const outside = restOutsideProfiles(inventory, known);
  const listed = profiles.filter(({ availability, exists }) =>
    availability === 'online' ? exists : availability === 'offline',
  );
  return listed.map((profile) => {
    const isOwn = (it: Session | Leftover): boolean => it.profile === profile.name;
    const own = sessions.filter(isOwn);
    const online = profile.availability === 'online';
    return {
      name: profile.name,
      path: profile.path,
      online,
      sessions: own.filter(({ standing }) => standing === 'present').length,
      bytes: online
        ? addOwned(profile, own, leftovers.filter(isOwn), ledger) + addRest(profile, known, outside, ledger)
        : 0,
    };
  });
}

function addOwned(
  { agent }: Profile,
  sessions: readonly Session[],
  leftovers: readonly Leftover[],
  ledger: Ledger,
): number {
  const { files } = AGENTS[agent];
  return (
    sumBy(sessions, (session) =>
      sumBy(session.inProfile?.items ?? [], (item) =>
        ledger.add(item, (file) => files.kindOfOwned(item, file), session),
      ),
    ) + sumBy(leftovers, (leftover) => ledger.add(leftover.item, () => files.kindOfLeftover(leftover)))
  );
}

function addRest(
  { name, agent, store }: Profile,
  known: ReadonlySet<string>,
  outside: readonly Outside[],
  ledger: Ledger,
): number {
  const bytes =
    sumBy(restOf(store, known), (tree) => ledger.add(tree, () => AGENTS[agent].files.kindOfRest(store, tree))) +
    sumBy(outside, ({ profile, kind, tree }) => (profile === name ? ledger.add(tree, () => kind) : 0));
  ledger.restBytes += bytes;
  return bytes;
}

function measureVault({ vault: { root, online }, sessions }: Inventory, ledger: Ledger): VaultSpace {
  const kept = sessions.filter(({ inVault }) => inVault);
  const itemsOf = ({ inVault }: Session): readonly Tree[] => storedItems(inVault);
  const files = kept.flatMap(itemsOf).flatMap((item) => item.files);
  const linkedBytes = sumBy(files, (file) => (ledger.has(file) ? file.size : 0));
  const owned = sumBy(kept, (session) => sumBy(itemsOf(session), (item) => ledger.add(item, () => 'vault', session)));
  const known = new Set(kept.flatMap(itemsOf).map(({ path }) => path));
  const rest = sumBy(online ? restOf({ root, projects: root }, known) : [], (tree) => ledger.add(tree, () => 'vault'));
  return { path: root, online, sessions: kept.length, bytes: owned + rest, linkedBytes };
}

function largestFirst<T extends { bytes: number }>(values: readonly T[], nameOf: (value: T) => string): T[] {
  return values.toSorted((a, b) => b.bytes - a.bytes || compareText(nameOf(a), nameOf(b)));
}
