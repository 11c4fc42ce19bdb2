// Which of a session's trips to the trash a restore takes back.
import { containsAll } from '../../model/files.js';
import type { Probes } from '../../model/inventory.js';
import type { TrashedSession } from './trashed-sessions.js';

export interface Trips {
  /** At most one for each profile. */
  returning: TrashedSession[];
  /** Those with other work, whose place a later one takes. */
  crowdedOut: TrashedSession[];
}

/** Those of the last run, which may have taken a copy from each profile, and any earlier one that has more. */
export function chooseTrips(oldestFirst: readonly TrashedSession[], probes: Probes): Trips {
  const holds = (a: TrashedSession, b: TrashedSession): boolean =>
    containsAll(probes.compare(a.transcript, b.transcript));
  const lastRun = oldestFirst.at(-1)?.entry.run;
  const byProfile = new Map<string, TrashedSession>();
  const crowdedOut: TrashedSession[] = [];
  for (const trip of oldestFirst.toReversed()) {
    const { run, action } = trip.entry;
    // What a restore moved out of the way was given up on purpose.
    const addsNothing = action === 'restore' || [...byProfile.values()].some((later) => holds(later, trip));
    if (run !== lastRun && addsNothing) continue;
    const later = byProfile.get(trip.profile);
    if (!later || holds(trip, later)) byProfile.set(trip.profile, trip);
    else if (!addsNothing) crowdedOut.push(trip);
  }
  return { returning: [...byProfile.values()].reverse(), crowdedOut };
}
