// The actions for the sessions that rules take out of their profiles.
import { archiveAction } from '../actions/archive.js';
import { takeAbandonedPlans } from '../actions/archived-plans.js';
import { ownFiles } from '../actions/copies/session-files.js';
import type { StayingSessions } from '../actions/copies/staying-sessions.js';
import { containmentGuards } from '../actions/copies/transfer.js';
import { isClockInDoubt } from '../actions/expire-trash.js';
import { Remover } from '../actions/prune.js';
import { lenderOf } from '../inventory/claude/slots.js';
import { groupBy, unique } from '../model/collections.js';
import type { Action, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { backupsBehind, mayRemove, reasonOf } from '../rules/judge.js';
import type { Selection } from '../rules/selection.js';
import type { PlanInput } from '../rules/world.js';
import { destinationOf, type Limits, type Outcome, type Ruling } from './simulation.js';

export interface Departures {
  actions: Action[];
  notices: Notice[];
  taken: ReadonlySet<string>;
}

export function planDepartures(
  { removed, writers }: Outcome,
  staying: StayingSessions,
  input: PlanInput,
  limits: Limits,
): Departures {
  const { inventory } = input;
  const going = removed.filter(({ verdict }) => verdict !== 'archive').map(({ session }) => session);
  const remover = new Remover(inventory, staying, going);

  // By the id of a parent: the actions that take its tool results into a fork's archive, which its removal waits for.
  const borrowers = new Map<string, Action[]>();
  const departures = holdersLast([...removed.filter(isArchivedFork), ...removed]).map((ruling) => {
    const { session, verdict, winner } = ruling;
    const labels = { rule: winner?.rule.name ?? null, reason: reasonOf(ruling) };
    const permanent = isPermanent(ruling, limits) && !isClockInDoubt(input);
    const action =
      verdict === 'archive'
        ? archiveAction(session, labels, staying, input)
        : remover.remove({
            ...labels,
            session,
            permanent,
            ...(verdict === 'handoff' ? { type: 'retire', to: destinationOf(ruling)?.profile } : { type: 'prune' }),
          });
    const holders = unique([...ruling.holders, ...backupsBehind(ruling)]);
    for (const holder of holders)
      action.guards = action.guards.concat(containmentGuards(ownFiles(session, inventory.probes), holder));
    action.needs.push(...[session, ...holders].flatMap(({ key }) => writers.get(key) ?? []));
    action.needs.push(...(verdict === 'archive' ? [] : (borrowers.get(session.id) ?? [])));
    for (const parent of isArchivedFork(ruling) ? lendersOf(session) : [])
      borrowers.set(parent, [...(borrowers.get(parent) ?? []), action]);
    return { session, action };
  });
  takeAbandonedPlans(departures, staying);
  return { actions: departures.map(({ action }) => action), notices: remover.notices, taken: remover.taken };
}

function isArchivedFork({ verdict, session }: Ruling): boolean {
  return verdict === 'archive' && session.borrows.length > 0;
}

function lendersOf({ borrows }: Session): string[] {
  return unique(borrows.map(lenderOf));
}

/** Whichever rule is credited, one that is being run and asks for it makes the removal permanent. */
function isPermanent({ verdict, winner, selections }: Ruling, { only, stopped }: Limits): boolean {
  const asks = ({ rule }: Selection): boolean =>
    rule.action === 'prune' && rule.permanent && rule.name === (only ?? rule.name) && !stopped?.has(rule.name);
  return verdict === 'prune' && winner !== undefined && selections.filter(mayRemove).some(asks);
}

/** A copy that vouches for another goes after it, so that it is still there to be checked. */
function holdersLast(rulings: readonly Ruling[]): Ruling[] {
  const dependants = groupBy(
    rulings.flatMap((ruling) => ruling.holders.map(({ key }) => ({ key, ruling }))),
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
