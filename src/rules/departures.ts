// The actions for the sessions that rules take out of their profiles.
import { groupBy } from '../model/collections.js';
import type { Action, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { archiveAction } from './archive.js';
import { isClockInDoubt } from './expiry.js';
import { ownFiles } from './files.js';
import { reasonOf } from './judge.js';
import { backupIn } from './matchers/backed-up-in.js';
import { Remover } from './removal.js';
import type { Selection } from './selection.js';
import { destinationOf, type Outcome, type Ruling } from './simulation.js';
import type { Survivors } from './survivors.js';
import { holdGuards } from './transfer.js';
import type { Setting } from './world.js';

export interface Departures {
  actions: Action[];
  notices: Notice[];
  taken: ReadonlySet<string>;
}

export function planDepartures({ removed, writers }: Outcome, survivors: Survivors, setting: Setting): Departures {
  const { inventory } = setting;
  const going = removed.filter(({ verdict }) => verdict !== 'archive').map(({ session }) => session);
  const remover = new Remover(inventory, survivors, going);

  const actions = holdersLast(removed).map((ruling) => {
    const { session, verdict, winner } = ruling;
    const labels = { rule: winner?.rule.name ?? null, reason: reasonOf(ruling) };
    const permanent = permanentClaims(ruling).length > 0 && !isClockInDoubt(setting);
    const action =
      verdict === 'archive'
        ? archiveAction(session, labels, survivors, setting)
        : remover.remove({
            ...labels,
            session,
            permanent,
            ...(verdict === 'handoff' ? { type: 'retire', to: destinationOf(ruling)?.profile } : { type: 'prune' }),
          });
    const holders = holdersOf(ruling);
    if (holders.length > 0) {
      const files = ownFiles(session, inventory.probes);
      action.guards.push(...holders.flatMap((holder) => holdGuards(files, holder)));
    }
    action.needs.push(...[session, ...holders].flatMap(({ key }) => writers.get(key) ?? []));
    return action;
  });
  return { actions, notices: remover.notices, taken: remover.taken };
}

function permanentClaims({ verdict, winner, selections }: Ruling): Selection[] {
  return verdict === 'prune' && winner
    ? selections.filter(({ rule }) => rule.action === 'prune' && rule.permanent)
    : [];
}

/** The copies on whose account the session may go. */
function holdersOf(ruling: Ruling): Session[] {
  const { session, winner, world, holders } = ruling;
  const claims = [...(winner ? [winner] : []), ...permanentClaims(ruling)];
  const backups = claims.flatMap(({ selector }) => backupIn(selector.backedUpIn ?? [], session, world) ?? []);
  return [...new Set([...holders, ...backups])];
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
