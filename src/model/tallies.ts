import { groupBy, sumBy } from './collections.js';
import type { Tally } from './overview.js';
import type { SessionRef } from './plan.js';

type Counted = Omit<Tally, 'count'> & { session?: SessionRef | null };

const routeOf = ({ session, to }: Counted): string => JSON.stringify([session?.id, session?.profile, to]);

/** Adds up actions by kind. The copy that a move starts with counts as a part of the move. */
export function tally(actions: readonly Counted[]): Tally[] {
  const moves = new Set(actions.filter(({ action }) => action === 'retire').map(routeOf));
  const own = actions.filter((it) => it.action !== 'handoff' || !moves.has(routeOf(it)));
  return [...groupBy(own, ({ action, effect, to }) => JSON.stringify([action, effect, to])).values()].map((group) => {
    const [{ action, effect, to }] = group;
    return { action, effect, to, count: group.length, bytes: sumBy(group, ({ bytes }) => bytes) };
  });
}
