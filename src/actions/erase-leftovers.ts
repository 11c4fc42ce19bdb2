// What a deletion for good takes besides the session's own files. It joins the same action, so no crash can part them.
import { jobIdOf, lenderOf, pointerTo, slugOfPlan } from '../agents/names.js';
import { idInName, idStart } from '../model/ids.js';
import { groupBy, once, unique } from '../model/collections.js';
import { type Tree, treeBytes } from '../model/files.js';
import { type Inventory, type Leftover, profileNamed } from '../model/inventory.js';
import { folderOf, isWithin } from '../model/paths.js';
import type { Step } from '../model/step.js';
import { MANIFEST_FILE } from '../model/stored/records.js';
import type { TrashEntry, TrashManifest } from '../model/stored/trash.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { forgetSteps, type Prompt } from './forget-prompts.js';
import { removalStep } from './prune.js';

/**
 * The id, slug or job that a leftover belongs to. An id in the middle of a name does not count, since people choose
 * such names.
 */
const keyOf = ({ id, mentions, slug, item }: Leftover): string | undefined =>
  id ?? mentions ?? slug ?? jobIdOf(item.path);
/** The same for what has been swept, of which the trash knows only the path. A paste's key is its path. */
const keyOfSwept = (path: string): string => idInName(path) ?? jobIdOf(path) ?? slugOfPlan(path) ?? path;

/** Collects the part of one draft that an eraser finds. */
export interface Erasure {
  steps: Step[];
  bytes: number;
  vacate: string[];
}

export const newErasure = (): Erasure => ({ steps: [], bytes: 0, vacate: [] });

export class LeftoverEraser {
  /** The paths that earlier drafts remove, and those that it has erased. */
  private readonly taken: Set<string>;
  private readonly entries = once(() => groupBy(this.inventory.trash.entries(), ({ session }) => session?.id));
  private readonly leftovers = once(() =>
    groupBy([...this.inventory.leftovers, ...(this.inventory.vaultLeftovers ?? [])], keyOf),
  );
  /** A sweep's trash entry has the files of many sessions. */
  private readonly swept = once(() => {
    const all = (this.entries().get(undefined) ?? []).flatMap((entry) => entry.paths.map((it) => ({ ...it, entry })));
    return groupBy(all, ({ from }) => keyOfSwept(from));
  });
  /** The sweeps' entries that lose a plan, and the last erasure that takes one. */
  private readonly losingPlans = new Map<TrashEntry, Erasure>();

  constructor(
    private readonly inventory: Inventory,
    private readonly staying: StayingSessions,
    taken: ReadonlySet<string>,
  ) {
    this.taken = new Set(taken);
  }

  /** The id's own trash entries, but for the `spared` folders. */
  eraseTrashEntries(into: Erasure, id: string, spared: ReadonlySet<string>): void {
    for (const { folder, bytes } of this.entries().get(id) ?? []) {
      if (spared.has(folder) || !this.claim(folder)) continue;
      into.steps.push({ op: 'erase', path: folder });
      into.bytes += bytes;
      into.vacate.push(folderOf(folder));
    }
  }

  /** For an id of which no copy stays: what is named after it or its plans, in every store and in sweeps' entries. */
  eraseNamedFiles(into: Erasure, id: string, slugs: readonly string[]): void {
    const { staying } = this;
    const keys = [
      id,
      ...(staying.has(idStart(id)) ? [] : [idStart(id)]),
      ...slugs.filter((slug) => staying.planning(slug).length === 0),
    ];
    for (const key of keys) this.eraseLeftovers(into, key);
    for (const key of keys) this.eraseSwept(into, key);
  }

  /**
   * Erases the tool results that a deleted parent left behind for this fork. `pointers` are the fork's pointers into
   * such parents.
   */
  eraseBorrowed(into: Erasure, pointers: readonly string[]): void {
    const isBorrowed = ({ files }: Tree): boolean => files.some(({ path }) => pointers.includes(pointerTo(path) ?? ''));
    for (const lender of unique(pointers.map(lenderOf))) {
      this.eraseLeftovers(into, lender, isBorrowed);
      this.eraseSwept(into, lender, isBorrowed);
    }
  }

  /** The prompts' lines, and those of their pastes that are not `inUse`. */
  erasePrompts(into: Erasure, prompts: readonly Prompt[], inUse: ReadonlySet<string>): void {
    for (const path of unique(prompts.flatMap(({ pastes }) => pastes))) {
      if (inUse.has(path)) continue;
      const tree = this.inventory.probes.treeAt(path);
      if (tree?.folders.length === 0) this.erase(into, tree);
      this.eraseSwept(into, path);
    }
    into.steps.push(...forgetSteps(prompts));
  }

  /**
   * Takes erased plans off the lists of sweeps' trash entries, since a plan's name has words of the prompt. Call it
   * after all other methods.
   */
  unlistErasedPlans(): void {
    for (const [{ folder }, into] of this.losingPlans) {
      const path = `${folder}/${MANIFEST_FILE}`;
      const text = this.inventory.probes.textAt(path);
      if (text === undefined) continue;
      const manifest = JSON.parse(text) as TrashManifest;
      const paths = manifest.paths.filter(({ stored }) => !this.taken.has(`${folder}/${stored}`));
      const rest = `${JSON.stringify({ ...manifest, paths })}\n`;
      into.steps.push({ op: 'erase', path }, { op: 'write', path, text: rest, confidential: true });
    }
  }

  /**
   * No leftover goes while a folder cannot be listed, since its owner may be there. An offline disk does not matter: a
   * copy on it has its own files.
   */
  private mayTake({ profile, item }: Leftover): boolean {
    const isInProfile = item.role !== 'temp' && !isWithin(item.path, this.inventory.vault.root);
    return (
      this.inventory.profiles.every(({ blindSpots }) => blindSpots.length === 0) &&
      (!isInProfile || profileNamed(this.inventory, profile).writable) &&
      item.problem === undefined &&
      !this.taken.has(item.path)
    );
  }

  /** Erases the leftovers with that key, except the files that a staying fork points to. */
  private eraseLeftovers(into: Erasure, key: string, isMeant: (tree: Tree) => boolean = () => true): void {
    const leftovers = (this.leftovers().get(key) ?? []).filter((it) => this.mayTake(it));
    for (const tree of leftovers.flatMap(({ item }) => this.staying.unborrowedPartsOf(item)))
      if (isMeant(tree)) this.erase(into, tree);
  }

  private eraseSwept(into: Erasure, key: string, isMeant: (tree: Tree) => boolean = () => true): void {
    for (const { entry, from, stored } of this.swept().get(key) ?? []) {
      const tree = this.taken.has(entry.folder) ? undefined : this.inventory.probes.treeAt(`${entry.folder}/${stored}`);
      if (!tree || !isMeant(tree)) continue;
      this.erase(into, tree);
      if (slugOfPlan(from) !== undefined) this.losingPlans.set(entry, into);
    }
  }

  private erase(into: Erasure, tree: Tree): void {
    if (!this.claim(tree.path)) return;
    into.steps.push(removalStep(tree, true));
    into.bytes += treeBytes(tree);
  }

  private claim(path: string): boolean {
    return !this.taken.has(path) && Boolean(this.taken.add(path));
  }
}
