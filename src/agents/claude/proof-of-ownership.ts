// Outside the client's own places, a file named after an id may be anybody's. Without more proof, a scan leaves it out.
import { groupBy, once } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { idStart } from '../../model/ids.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import { type Copy } from '../../model/session.js';
import { readSmallFile } from '../../system/trees.js';
import type { Pair } from '../listing.js';
import { isUnlistedFolder } from './layout.js';
import { idsInHistory } from './history/ids.js';
import type { Reading } from '../reading.js';

export interface Evidence {
  profiles: readonly Profile[];
  pairs: readonly Pair[];
  pinnedJobs: ReadonlySet<string>;
  /** The ids that earlier runs saw as sessions. */
  seenIds: () => ReadonlySet<string>;
}

/** The leftovers that the client, or sessionctl, can be shown to have written. */
export function provenLeftovers(leftovers: readonly Leftover[], evidence: Evidence): Leftover[] {
  const { profiles, pairs, pinnedJobs, seenIds } = evidence;
  const withStarts = (ids: Iterable<string>): Set<string> => new Set([...ids].flatMap((id) => [id, idStart(id)]));
  const online = profiles.filter(({ availability }) => availability === 'online');
  const present = once(() => withStarts(pairs.map(({ main }) => main.id)));
  const former = once(() =>
    withStarts([...seenIds(), ...online.flatMap(({ store }) => [...idsInHistory(store.root)])]),
  );
  const isUnused = (name: string): boolean => online.some((it) => it.name === name && it.clientHasRun === false);
  return leftovers.filter(({ profile, id, slug, needsProof, item }) => {
    if (pinnedJobs.has(id ?? '')) return false;
    if (isUnused(profile) && item.role !== 'temp') return id !== undefined && !needsProof;
    if (!needsProof || slug !== undefined) return true;
    return id !== undefined && (present().has(id) || former().has(id));
  });
}

/**
 * In a folder where the client has never run, only what sessionctl copied there is a session's. A file outside the
 * client's places, or a transcript that records nothing, counts there only if another store has a copy of it.
 */
export function withoutLookAlikes(pairs: readonly Pair[], readingOf: (copy: Copy) => Reading | undefined): Pair[] {
  const byId = once(() => groupBy(pairs, ({ main }) => main.id));
  return pairs.filter(({ profile, inProfile, inVault }) => {
    if (profile.clientHasRun !== false || !inProfile) return true;
    const others = (byId().get(inProfile.id) ?? []).flatMap(({ main }) => (main === inProfile ? [] : main));
    const copies = inVault ? [inVault, ...others] : others;
    inProfile.items = inProfile.items.filter(
      ({ slot }) =>
        !isUnlistedFolder(slot.slice(0, slot.indexOf('/'))) ||
        slot === 'unlistable' ||
        copies.some(({ items }) => items.some((item) => item.slot === slot)),
    );
    const reading = readingOf(inProfile);
    return copies.length > 0 || !reading || reading.cwd !== undefined || reading.newest !== undefined;
  });
}

/** The first 8 characters of the ids that are pinned in the client's list of background jobs. */
export function pinnedJobsIn(profileRoots: readonly string[]): Set<string> {
  const texts = profileRoots.map((root) => attempt(() => readSmallFile(`${root}/jobs/pins.json`))?.toString() ?? '');
  return new Set([...texts.join().matchAll(/"([0-9a-f]{8})[0-9a-f-]*"/g)].map(([, id = '']) => id));
}
