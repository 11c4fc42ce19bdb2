// Gives each session its one verdict.
import { HABITS } from '../model/agents.js';
import { groupBy, unique, uniqueBy } from '../model/collections.js';
import { primaryOf } from '../model/inventory.js';
import {
  type HandoffRule,
  isRemoval,
  isSessionRule,
  selectorsOf,
  type SessionRule,
  takesBudget,
} from '../model/policy.js';
import { type Session, shortId } from '../model/session.js';
import { hasStub } from '../model/session-files.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { selectPastBudget } from './budget.js';
import { forksAgainstDeletion, heldFor, heldFromDeletion } from './forks.js';
import { allowsPacking, type Held, holdOn } from './holds.js';
import { backupIn } from './matchers/backed-up-in.js';
import { heldForNextPrune } from './next-prune.js';
import { rulesWithPins } from './pins.js';
import { selectRetained } from './retain.js';
import type { Ruling } from './ruling.js';
import { namesDesktop, type Selection, selectMatching } from './selection.js';
import { describeMatch, matches } from './selectors.js';
import type { World } from './world.js';

const PRECEDENCE = ['handoff', 'archive', 'prune'] as const;

function select(rule: SessionRule, world: World): Selection[] {
  if (rule.action === 'retain') return selectRetained(rule, world);
  if (takesBudget(rule)) return selectPastBudget(rule, world);
  return rule.action === 'handoff' ? selectForHandoff(rule, world) : selectMatching(rule, world);
}

/** Nothing moves between agents. A fork's bases are copied with it, unless the rule makes an exception of them. */
function selectForHandoff(rule: HandoffRule, world: World): Selection[] {
  const target = world.inventory.profiles.find(({ name }) => name === rule.to);
  const own = selectMatching(rule, world).filter(
    ({ session }) => session.profile !== rule.to && session.agent === (target ?? session).agent,
  );
  const copying: HandoffRule = { ...rule, mode: 'copy' };
  const isCopied = new Set(rule.mode === 'copy' ? own.map(({ session }) => session) : []);
  const bases = own.flatMap(({ session: fork }) =>
    world.kinship
      .basesOf(fork)
      .filter((base) => !isCopied.has(base) && !rule.except.some((exception) => matches(exception, base, world)))
      .map((session): Selection => ({
        rule: copying,
        session,
        selector: {},
        rank: `the fork ${shortId(fork.id)} needs it`,
      })),
  );
  return [...own, ...uniqueBy(bases, ({ session }) => session)];
}

/**
 * `backedUpIn` depends on which copies the rules keep, and those rules may use `backedUpIn` themselves. So each pass
 * marks every copy that a removal selects as unsafe (protected or not), and selects again.
 */
function selectAll(start: World): { world: World; selections: Selection[] } {
  const rules = rulesWithPins(start).filter(isSessionRule);
  const asksForBackups = (rule: SessionRule): boolean => selectorsOf(rule).some(({ backedUpIn }) => backedUpIn);
  const fixed = new Map(rules.filter((rule) => !asksForBackups(rule)).map((rule) => [rule, select(rule, start)]));
  const backupNames = rules.flatMap(selectorsOf).flatMap(({ backedUpIn = [] }) => backedUpIn);
  const backupProfiles = new Set(backupNames.map((name) => primaryOf(start.inventory, name)));
  // Ends because each further pass has added a session to `unsafe`, which never shrinks.
  for (let world = start; ;) {
    const selections = rules.flatMap((rule) => fixed.get(rule) ?? select(rule, world));
    const removed = selections.filter(({ rule, session }) => backupProfiles.has(session.profile) && isRemoval(rule));
    const unsafe = new Set([...world.unsafe, ...removed.map(({ session }) => session.key)]);
    if (unsafe.size === world.unsafe.size) return { world, selections };
    world = { ...world, unsafe };
  }
}

/** When several rules tie for a verdict, the rule named `favoured` is credited. */
export function judge(start: World, favoured?: string): Ruling[] {
  const { world, selections } = selectAll(start);
  const bySession = groupBy(selections, ({ session }) => session);
  return world.sessions.map((session) => {
    const claims = bySession.get(session) ?? [];
    const { verdict, winner, held } = decide(session, claims, world, favoured);
    return { session, verdict, winner, held, selections: claims, world, wholeCopies: [], setbacks: [] };
  });
}

function decide(
  session: Session,
  claims: readonly Selection[],
  world: World,
  favoured?: string,
): Pick<Ruling, 'verdict' | 'winner' | 'held'> {
  const removals = claims.filter(mayRemove);
  const held = holdOn(session, world) ?? contest(session, removals);
  if (held && !allowsPacking(held, session, world)) return { verdict: 'held', held };
  const unheld = byPrecedence(session, claims, removals, world, favoured);
  const packs = unheld.winner?.rule.action === 'archive' && unheld.winner.rule.compress;
  return held && !packs ? { verdict: 'held', held } : unheld;
}

function byPrecedence(
  session: Session,
  claims: readonly Selection[],
  removals: readonly Selection[],
  world: World,
  favoured?: string,
): Pick<Ruling, 'verdict' | 'winner' | 'held'> {
  if (session.purged) return { verdict: 'prune' };
  // The hold is for the app's own list of sessions, which an archived one has left.
  const isInDesktopApp = isInDesktopList(session) && session.standing !== 'archived';
  if (isInDesktopApp && !claims.some(({ selector }) => namesDesktop(selector))) {
    return {
      verdict: 'held',
      held: { hold: 'desktop', reason: 'it is from the desktop app, and no rule names that origin' },
    };
  }
  const retained = claims.find(({ rule }) => rule.action === 'retain');
  const retainedInPlace = retained && claims.find((claim) => keepsInPlace(claim, world));
  if (retainedInPlace) return { verdict: 'retain', winner: retainedInPlace };
  for (const verdict of retained ? (['archive'] as const) : PRECEDENCE) {
    const tied = removals.filter(({ rule }) => rule.action === verdict);
    const winner = tied.find(({ rule }) => rule.name === favoured) ?? tied[0];
    if (!winner) continue;
    const forGood = tied.some(isPermanent);
    const held =
      heldAsBase(session, forGood, world) ?? (verdict === 'prune' && !forGood ? heldForNextPrune(world) : undefined);
    return held ? { verdict: 'held', held } : { verdict, winner };
  }
  return retained ? { verdict: 'retain', winner: retained } : { verdict: 'keep' };
}

/** Whether the claim is of a retain rule that does not even let the session be archived. */
function keepsInPlace({ rule, session }: Selection, { now }: World): boolean {
  return rule.action === 'retain' && now - session.lastActive <= (rule.archiveAfter ?? Infinity);
}

const isPermanent = ({ rule }: Selection): boolean => rule.action === 'prune' && rule.permanent;

/** A base may follow its forks to the archive or the trash, but goes for good only after they have. */
function heldAsBase(base: Session, forGood: boolean, { kinship, kinshipAtScan, inventory }: World): Held | undefined {
  const inProfile = heldFor(kinship.forksOf(base).filter(({ standing }) => standing !== 'archived'));
  return (
    inProfile ??
    (forGood ? heldFromDeletion(base, forksAgainstDeletion(base, kinshipAtScan, inventory), inventory) : undefined)
  );
}

function isInDesktopList({ origin, agent }: Session): boolean {
  return origin === 'desktop' && HABITS[agent].hasDesktopList === true;
}

/** A removal says nothing about a session from the desktop app, unless it names that origin. */
export function mayRemove({ rule, session, selector }: Selection): boolean {
  return isRemoval(rule) && (!isInDesktopList(session) || namesDesktop(selector));
}

function contest(session: Session, removals: readonly Selection[]): Held | undefined {
  const moves = removals.filter(isHandoff);
  if (moves.length === 0) return undefined;
  const targets = unique(moves.map(({ rule }) => rule.to));
  if (targets.length > 1) return { hold: 'contested', reason: `rules move it to both ${targets.join(' and ')}` };
  if (!hasStub(session)) return undefined;
  return {
    hold: 'contested',
    reason: 'its work is split between the archive and a newer transcript, and a move would take only one',
  };
}

/** The handoffs to carry out: every copy, and the move if that is the verdict. */
export function handoffsOf({ session, selections, winner }: Ruling): Selection<HandoffRule>[] {
  if (session.purged) return [];
  return selections.filter(isHandoff).filter((claim) => claim.rule.mode === 'copy' || claim === winner);
}

function isHandoff(claim: Selection): claim is Selection<HandoffRule> {
  return claim.rule.action === 'handoff';
}

/** The copies that a removal relies on: those that meet a `backedUpIn` in its match, or in a retain rule's exception. */
export function backupsBehind({ session, selections, world }: Ruling): Session[] {
  const selectors = [
    ...selections.filter(mayRemove).map(({ selector }) => selector),
    ...world.policy.rules.flatMap((rule) => (rule.action === 'retain' ? rule.except : [])),
  ];
  return selectors.flatMap(({ backedUpIn }) => (backedUpIn && backupIn(backedUpIn, session, world)) ?? []);
}

export function isRemoved({ verdict }: Pick<Ruling, 'verdict'>): boolean {
  return verdict === 'handoff' || verdict === 'archive' || verdict === 'prune';
}

export function reasonFor({ rule, selector, session, rank }: Selection, world: World): string {
  if (rule.name === PIN_RULE) return 'it is pinned';
  const parts = describeMatch(selector, session, world);
  if (rank !== undefined) parts.push(rank);
  return parts.join(', ') || 'the rule takes every session';
}

export function reasonOf({ held, winner, session, world, selections }: Ruling): string {
  if (held) return held.reason;
  if (winner) return reasonFor(winner, world);
  if (session.purged) return 'its owner deleted it with "claude purge"';
  return selections.length > 0 ? 'no rule removes it' : 'no rule selects it';
}
