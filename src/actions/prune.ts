// Turns "these sessions go" into actions, for rules and for commands alike.
import { groupBy, sumBy, unique, uniqueBy, weakMemoize } from '../model/collections.js';
import { type Tree, treeBytes } from '../model/files.js';
import type { Inventory, Leftover } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft, Notice } from '../model/plan.js';
import { type Item, mainCopy, type Session, storedItems } from '../model/session.js';
import { plannedStamp } from '../model/session-files.js';
import type { Guard, Step } from '../model/step.js';
import { notice } from '../report/notices/index.js';
import { kinshipAmong } from '../rules/forks.js';
import { isPartlyHidden, type PlanInput } from '../rules/world.js';
import { listsItem, StayingSessions } from './copies/staying-sessions.js';
import { isClockInDoubt } from './expire-trash.js';
import { actionOn, type Terms } from './new-action.js';

export interface Removal extends Terms, Pick<Draft, 'type' | 'to'> {
  session: Session;
  /** Whether it skips the trash. See `isForGood`. */
  permanent: boolean;
}

/** A wrong clock makes everything look old, so while it is in doubt only what a person `picked` skips the trash. */
export function isForGood(asked: boolean, input: PlanInput, picked = false): boolean {
  return asked && (picked || !isClockInDoubt(input));
}

export function removalStep(tree: Tree, permanent: boolean): Step {
  return { op: permanent ? 'erase' : 'trash', path: tree.path, stamp: plannedStamp(tree) };
}

/** The per-project folders around a log or temp item, which can go once they are empty. */
export function projectFoldersAround({ role, path }: Item): string[] {
  if (role === 'log') return [folderOf(path), folderOf(folderOf(path))];
  return role === 'temp' ? [folderOf(path)] : [];
}

const kinshipIn = weakMemoize(({ sessions }: Inventory) => kinshipAmong(sessions));

/** The session is still what the plan took it for, and nobody has opened or forked it. */
export function unchangedGuards(session: Session, inventory: Inventory): Guard[] {
  const { profile, parts } = session;
  const { transcript, pack } = mainCopy(session);
  // A pack never changes in place, and a damaged one must be removable too.
  const digest = transcript.plannedFrom || pack ? undefined : inventory.probes.factsDigest(transcript);
  const idle: Guard = { check: 'idle', ids: [...(parts ?? [session.id])] };
  const guards: Guard[] = digest === undefined ? [idle] : [idle, { check: 'facts', path: transcript.path, digest }];
  if (!parts) return guards;
  const knownForks = kinshipIn(inventory)
    .forksOf(session)
    .flatMap((fork) => fork.parts ?? []);
  return [...guards, { check: 'unforked', profile, parts: [...parts], knownForks }];
}

export class Remover {
  private readonly turns: Map<Session, number>;
  private readonly goingById: Map<string, Session[]>;
  private readonly going: StayingSessions;
  /** By the id that they are named after. */
  private readonly leftovers: Map<string | undefined, Leftover[]>;
  /** By slug: the plans in a profile where no session records that slug. */
  private readonly strayPlans: Map<string | undefined, Leftover[]>;

  constructor(
    private readonly inventory: Inventory,
    private readonly staying: StayingSessions,
    /** In the order of their removal. */
    going: readonly Session[],
  ) {
    this.turns = new Map(going.map((session, turn) => [session, turn]));
    this.goingById = groupBy(going, ({ id }) => id);
    this.going = new StayingSessions(going);
    this.leftovers = groupBy(inventory.leftovers, ({ id, mentions }) => id ?? mentions);
    this.strayPlans = groupBy(inventory.leftovers, ({ slug }) => slug);
  }

  /** A file that several sessions share is removed with the last of them, once the others are gone. */
  remove({ session, permanent, guards = [], awaits = [], ...labels }: Removal): Draft {
    const { earlier, later } = this.relativesOf(session);
    const mayTake = (item: Item): boolean => this.mayTake(item, session, later);
    const inProfile = (session.inProfile?.items ?? []).filter(mayTake);
    const leftovers = [...this.leftoversOfLastCopy(session, later), ...this.plansOfLastPlanner(session, later)].filter(
      mayTake,
    );
    const items = [...inProfile, ...storedItems(session.inVault).filter(mayTake), ...leftovers];
    const sharers = earlier.filter((other) => leftovers.length > 0 || items.some((item) => listsItem(other, item)));
    const treesOf = (some: readonly Item[]): Tree[] => some.flatMap((item) => this.unborrowedPartsOf(item));
    return actionOn(session, {
      // A safety copy is not counted: it has the same bytes as its original.
      bytes: sumBy(treesOf(session.standing === 'present' ? [...inProfile, ...leftovers] : items), treeBytes),
      effect: permanent ? 'freed' : 'trashed',
      steps: treesOf(items).map((tree) => removalStep(tree, permanent)),
      guards: unchangedGuards(session, this.inventory).concat(guards),
      awaits: awaits.concat(sharers.map((other) => mainCopy(other).transcript.path)),
      vacate: items.flatMap((item) => (this.isLending(item) ? item.folders : projectFoldersAround(item))),
      // Last, since V8 gives an object that starts with a spread a hidden class of its own.
      ...labels,
    });
  }

  /** For each session that leaves tool results behind, since a fork points to them. */
  notices(): Notice[] {
    return [...this.turns.keys()].flatMap((session) => {
      const kept = (session.inProfile?.items ?? [])
        .filter((item) => this.isLending(item) && this.mayTake(item, session, this.relativesOf(session).later))
        .flatMap(({ files }) => files.filter((file) => this.staying.borrows(file)));
      const { id, profile } = session;
      return kept.length === 0 ? [] : notice('borrowed', { session: id, profile, files: kept.length });
    });
  }

  /** The other sessions that go, and have its id or one of its plans. */
  private relativesOf(session: Session): { earlier: Session[]; later: Session[] } {
    const planners = session.slugs?.flatMap((slug) => this.going.planning(slug)) ?? [];
    const all = unique([...(this.goingById.get(session.id) ?? []), ...planners]);
    const turnOf = (it: Session): number => this.turns.get(it) ?? 0;
    return {
      earlier: all.filter((other) => turnOf(other) < turnOf(session)),
      later: all.filter((other) => turnOf(other) > turnOf(session)),
    };
  }

  private mayTake(item: Item, session: Session, later: readonly Session[]): boolean {
    return !this.staying.share(item, session) && !later.some((other) => listsItem(other, item));
  }

  private leftoversOfLastCopy({ id }: Session, later: readonly Session[]): Item[] {
    if (this.staying.has(id) || later.some((other) => other.id === id)) return [];
    return this.unclaimed(this.leftovers.get(id) ?? [], this.goingById.get(id) ?? []);
  }

  private plansOfLastPlanner({ slugs = [] }: Session, later: readonly Session[]): Item[] {
    return slugs
      .filter((slug) => this.staying.planning(slug).length === 0 && !later.some((it) => it.slugs?.includes(slug)))
      .flatMap((slug) => this.unclaimed(this.strayPlans.get(slug) ?? [], this.going.planning(slug)));
  }

  /** The leftovers' items, each once, except those that a copy made in this run now owns. */
  private unclaimed(leftovers: readonly Leftover[], copies: readonly Session[]): Item[] {
    if (isPartlyHidden(this.inventory)) return [];
    const items = leftovers.map(({ item }) => item);
    return uniqueBy(items, ({ path }) => path).filter(
      (item) => item.problem === undefined && !copies.some((copy) => listsItem(copy, item)),
    );
  }

  /** Whether a staying fork points into the item. Never in the vault, where a fork has its own copy of such files. */
  private isLending(item: Item): boolean {
    return (
      !item.path.startsWith(`${this.inventory.vault.root}/`) && item.files.some((file) => this.staying.borrows(file))
    );
  }

  private unborrowedPartsOf(item: Item): Tree[] {
    return this.isLending(item) ? this.staying.unborrowedPartsOf(item) : [item];
  }
}
