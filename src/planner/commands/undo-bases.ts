// An undo takes a base out of a profile only together with the forks that it has there.
import { groupBy } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import { destinationOf } from '../../model/step.js';
import { profileOfPath } from '../../model/store-of-path.js';
import type { LoggedAction } from '../../model/stored/audit.js';
import { kinshipAmong } from '../../rules/forks.js';

export interface UndoneBases {
  /** The actions that brought the base of a fork which stays. */
  needed: ReadonlySet<LoggedAction>;
  /** The transcripts of the forks that have to leave before the action is undone. */
  awaitedBy: (logged: LoggedAction) => string[];
}

export function basesAmong(undoable: readonly LoggedAction[], inventory: Inventory): UndoneBases {
  const kinship = kinshipAmong(inventory.sessions.filter(({ inProfile }) => inProfile));
  const arrivals = undoable.flatMap((logged) => {
    const { session, steps } = logged;
    if (!session?.parts) return [];
    const [profile] = steps.flatMap((step) => profileOfPath(destinationOf(step) ?? '', inventory)?.primary ?? []);
    if (profile === undefined) return [];
    return { logged, place: `${profile}/${session.id}`, forks: kinship.forksOf({ ...session, profile }) };
  });
  const byPlace = groupBy(arrivals, ({ place }) => place);
  const needed = new Set<LoggedAction>();
  const stays = ({ profile, id }: Session): boolean =>
    byPlace.get(`${profile}/${id}`)?.some(({ logged }) => needed.has(logged)) ?? true;
  // A base that stays may have a base of its own.
  for (let known = -1; known < needed.size;) {
    known = needed.size;
    for (const { logged, forks } of arrivals) if (forks.some(stays)) needed.add(logged);
  }
  const forksBy = new Map(arrivals.map(({ logged, forks }) => [logged, forks]));
  return {
    needed,
    awaitedBy: (logged) => forksBy.get(logged)?.flatMap(({ inProfile }) => inProfile?.transcript.path ?? []) ?? [],
  };
}
