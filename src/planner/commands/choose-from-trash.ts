// A session can be in the trash several times. This chooses the entries that a restore takes back.
import { containsAll } from '../../model/files.js';
import type { Probes } from '../../model/inventory.js';
import type { TrashedSession } from './trashed-sessions.js';

export interface TrashChoice {
  /** At most one for each profile. */
  returning: TrashedSession[];
  /** Earlier entries with other work, which stay because a later one returns to their profile. */
  crowdedOut: TrashedSession[];
}

/** The entries of the last run (it may have taken a copy from each profile), and any earlier entry with more messages. */
export function chooseFromTrash(oldestFirst: readonly TrashedSession[], probes: Probes): TrashChoice {
  const contains = (a: TrashedSession, b: TrashedSession): boolean =>
    containsAll(probes.compare(a.transcript, b.transcript));
  const lastRun = oldestFirst.at(-1)?.entry.run;
  const byProfile = new Map<string, TrashedSession>();
  const crowdedOut: TrashedSession[] = [];
  for (const trashed of oldestFirst.toReversed()) {
    const { run, action } = trashed.entry;
    // What a restore moved out of the way was given up on purpose.
    const addsNothing = action === 'restore' || [...byProfile.values()].some((later) => contains(later, trashed));
    if (run !== lastRun && addsNothing) continue;
    const later = byProfile.get(trashed.profile);
    if (!later || contains(trashed, later)) byProfile.set(trashed.profile, trashed);
    else if (!addsNothing) crowdedOut.push(trashed);
  }
  return { returning: [...byProfile.values()].reverse(), crowdedOut };
}
