// The actions for the sessions that rules take out of their profiles.
import { type Leaving, takeAbandonedPlans } from '../actions/archived-plans.js';
import type { StayingSessions } from '../actions/copies/staying-sessions.js';
import { containmentGuards } from '../actions/copies/transfer.js';
import { isForGood, Remover } from '../actions/prune.js';
import { lenderOf } from '../agents/names.js';
import { groupBy, unique } from '../model/collections.js';
import type { Action, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { ownFiles } from '../model/session-files.js';
import { subjectOf } from '../model/step.js';
import { backupsBehind, mayRemove, reasonOf } from '../rules/judge.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { Selection } from '../rules/selection.js';
import type { PlanInput } from '../rules/world.js';
import { completeDeletions } from './gone-for-good.js';
import { Packer } from './packing-rules.js';
import { destinationOf, type Limits } from './simulation.js';

export interface RuleRemovals {
  actions: Action[];
  notices: Notice[];
  taken: Set<string>;
}

export function planRuleRemovals(
  outcome: Outcome,
  staying: StayingSessions,
  input: PlanInput,
  limits: Limits,
  expiries: readonly Action[],
): RuleRemovals {
  const { inventory } = input;
  const { removed, writers } = outcome;
  const packer = new Packer(outcome, input, limits.only);
  const going = removed.filter(({ verdict }) => verdict !== 'archive').map(({ session }) => session);
  const remover = new Remover(inventory, staying, going);

  // By a parent's id: the actions that archive its forks. They copy its tool results, so its removal needs them.
  const borrowers = new Map<string, Action[]>();
  const leaving = sourcesFirst([...removed.filter(isArchivedFork), ...removed]).map((ruling) => {
    const { session, verdict, winner } = ruling;
    const labels = { rule: winner?.rule.name ?? null, reason: reasonOf(ruling) };
    const permanent = isForGood(asksForGood(ruling, limits), input);
    const action =
      verdict === 'archive'
        ? packer.archive(session, labels, staying)
        : remover.remove({
            session,
            permanent,
            ...labels,
            ...(verdict === 'handoff' ? { type: 'retire', to: destinationOf(ruling)?.profile } : { type: 'prune' }),
          });
    const wholeCopies = unique([...ruling.wholeCopies, ...backupsBehind(ruling)]);
    for (const wholeCopy of wholeCopies)
      action.guards = action.guards.concat(containmentGuards(ownFiles(session, inventory.probes), wholeCopy));
    action.needs.push(...[session, ...wholeCopies].flatMap(({ key }) => writers.get(key) ?? []));
    action.needs.push(...(verdict === 'archive' ? [] : (borrowers.get(session.id) ?? [])));
    for (const parent of isArchivedFork(ruling) ? lendersOf(session) : [])
      borrowers.set(parent, [...(borrowers.get(parent) ?? []), action]);
    return { session, action };
  });
  takeAbandonedPlans(leaving, staying);
  const { taken } = remover;
  for (const step of expiries.flatMap(({ steps }) => steps)) taken.add(subjectOf(step));
  const deleted = leaving.filter(({ action }) => action.effect === 'freed');
  const kept = deleted.length > 0 ? keptOf(outcome, leaving) : [];
  const { notices } = completeDeletions({ deleted, staying: kept, chosenBy: 'rule', taken }, input);
  return {
    actions: packer.around(leaving.map(({ action }) => action)),
    notices: [...remover.notices, ...packer.notices(), ...notices],
    taken,
  };
}

/** The copies that exist after the run, with those that it moves to the trash. */
function keptOf({ remaining }: Outcome, leaving: readonly Leaving[]): Session[] {
  const trashed = leaving.filter(({ action }) => action.effect === 'trashed');
  return [
    ...remaining.map(({ session }) => session),
    ...trashed.map(({ session }): Session => ({ ...session, remains: 'trash' })),
  ];
}

function isArchivedFork({ verdict, session }: Ruling): boolean {
  return verdict === 'archive' && session.borrows.length > 0;
}

function lendersOf({ borrows }: Session): string[] {
  return unique(borrows.map(lenderOf));
}

/** Any `permanent` rule that selects the session and is being run counts, whichever rule is credited. */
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
