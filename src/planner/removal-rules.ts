// The actions for the sessions that rules take out of their profiles.
import { archiveAction } from '../actions/archive.js';
import { plansLeavingWith } from '../actions/copies/shared-plans.js';
import type { StayingSessions } from '../actions/copies/staying-sessions.js';
import { containmentGuards } from '../actions/copies/transfer.js';
import type { Terms } from '../actions/new-action.js';
import { isForGood, Remover } from '../actions/prune.js';
import { afterUnpacking, asUnpacked } from '../actions/unpack.js';
import { groupBy, memoize, unique } from '../model/collections.js';
import type { Draft, DraftWork } from '../model/plan.js';
import { type Item, mainCopy, type Session } from '../model/session.js';
import { ownFiles } from '../model/session-files.js';
import { backupsBehind, mayRemove, reasonOf } from '../rules/judge.js';
import { copiesOfBases } from '../rules/matchers/backed-up-in.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { Selection } from '../rules/selection.js';
import type { PlanInput, World } from '../rules/world.js';
import type { PlannedExports } from './export-rules.js';
import { completeDeletions } from './gone-for-good.js';
import { type Leaving, Packing } from './packing-rules.js';
import { destinationOf, type Limits } from './simulation.js';

/** What a run does before its removals, and what it leaves. */
interface Surroundings {
  staying: StayingSessions;
  exports: PlannedExports;
  expiries: readonly Draft[];
}

export function planRuleRemovals(
  outcome: Outcome,
  { staying, exports, expiries }: Surroundings,
  input: PlanInput,
  limits: Limits,
): DraftWork {
  const { inventory } = input;
  // A fork that is archived copies tool results from its parent, which may be removed in the same run.
  const rulings = sourcesFirst([...outcome.removed.filter(isArchivedFork), ...outcome.removed]);
  const sessionsOf = (areArchived: boolean): Session[] =>
    rulings.flatMap(({ verdict, session }) => ((verdict === 'archive') === areArchived ? session : []));
  const remover = new Remover(inventory, staying, sessionsOf(false));
  const packing = new Packing(outcome, input, limits.only);
  const plans = plansLeavingWith(sessionsOf(true), staying);

  const archive = (session: Session, { rule, reason, guards, awaits = [] }: Terms): Draft => {
    const takes = ({ path }: Item): boolean => plans.get(path)?.at(-1) === session;
    const sharers = (session.inProfile?.items ?? []).filter(takes).flatMap(({ path }) => plans.get(path) ?? []);
    const archiving = {
      rule,
      reason,
      guards,
      awaits: awaits.concat(sharers.flatMap((it) => (it === session ? [] : mainCopy(it).transcript.path))),
      packs: packing.isAtOnce(session),
      isShared: (item: Item) => !takes(item) && staying.share(item, session),
    };
    return archiveAction(asUnpacked(session, inventory), archiving, staying, input);
  };
  // Most sessions of a rule go for the same reason, which is kept once.
  const shared = memoize((reason: string) => reason);
  const leaving = rulings.map((ruling): Leaving => {
    const { session, verdict } = ruling;
    const terms = termsOf(ruling, shared(reasonOf(ruling)), exports);
    if (verdict === 'archive') return { session, draft: archive(session, terms) };
    const permanent = isForGood(asksForGood(ruling, limits), input);
    const [type, to] =
      verdict === 'handoff' ? (['retire', destinationOf(ruling)?.profile] as const) : (['prune'] as const);
    return { session, draft: remover.remove({ type, to, session, permanent, ...terms }) };
  });

  const removals = completeDeletions({ leaving, staying: keptOf(outcome, leaving), chosenBy: 'rule', expiries }, input);
  const archived = leaving.filter(({ draft }) => draft.type === 'archive');
  const withUnpacking = removals.drafts.flatMap((draft, at) => {
    const session = draft.type === 'archive' ? leaving[at]?.session : undefined;
    return session ? afterUnpacking(session, inventory, () => [draft]) : draft;
  });
  return {
    drafts: [...withUnpacking, ...packing.laterActions(archived)],
    notices: [...remover.notices(), ...packing.notices(archived), ...removals.notices],
  };
}

/** A session goes only while each copy that a rule made of it, or relies on, has all of its files. */
function termsOf(ruling: Ruling, reason: string, exports: PlannedExports): Terms {
  const { session, winner, world } = ruling;
  const { guards, awaits } = exports.termsFor(session);
  const copies = unique([...ruling.wholeCopies, ...backupsBehind(ruling)]);
  const pairs = copies.flatMap((copy) => [
    { base: session, copy },
    ...(copiesOfBases(session, copy.profile, world) ?? []),
  ]);
  const contained = pairs.flatMap(({ base, copy }) => containmentGuards(ownFiles(base, world.inventory.probes), copy));
  return {
    rule: winner?.rule.name ?? null,
    reason,
    guards: [...contained, ...guards],
    awaits: session.parts ? [...awaits, ...forksInProfile(session, world)] : awaits,
  };
}

/** A base goes only once each of its forks has left the profile. */
function forksInProfile(base: Session, { kinshipAtScan }: World): string[] {
  return kinshipAtScan.forksOf(base).flatMap((fork) => fork.inProfile?.transcript.path ?? []);
}

/** The copies that exist after the run, with those that it moves to the trash. */
function keptOf({ remaining }: Outcome, leaving: readonly Leaving[]): Session[] {
  if (leaving.every(({ draft }) => draft.effect !== 'freed')) return [];
  const trashed = leaving.filter(({ draft }) => draft.effect === 'trashed');
  return [
    ...remaining.map(({ session }) => session),
    ...trashed.map(({ session }): Session => ({ ...session, leftover: 'trash' })),
  ];
}

function isArchivedFork({ verdict, session }: Ruling): boolean {
  return verdict === 'archive' && session.borrows.length > 0;
}

/** Whether a `permanent` rule of this run selects the session, even if another rule is credited with the verdict. */
function asksForGood({ verdict, winner, selections }: Ruling, { only, stopped }: Limits): boolean {
  const asks = ({ rule }: Selection): boolean =>
    rule.action === 'prune' && rule.permanent && rule.name === (only ?? rule.name) && !stopped?.has(rule.name);
  return verdict === 'prune' && winner !== undefined && selections.filter(mayRemove).some(asks);
}

/** A handoff's target is removed after its source, whose guards compare the two. */
function sourcesFirst(rulings: readonly Ruling[]): Ruling[] {
  const dependants = groupBy(
    rulings.flatMap((ruling) => ruling.wholeCopies.map(({ key }) => ({ key, ruling }))),
    ({ key }) => key,
  );
  const seen = new Set<Ruling>();
  const visit = (ruling: Ruling): Ruling[] => {
    if (seen.has(ruling)) return [];
    seen.add(ruling);
    return [...(dependants.get(ruling.session.key) ?? []).flatMap((it) => visit(it.ruling)), ruling];
  };
  return rulings.flatMap(visit);
}
