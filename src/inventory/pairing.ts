// Joins each session's files in its profile with those in the vault.
import { attempt } from '../model/errors.js';
import { holdsAll } from '../model/files.js';
import type { Probes, Profile } from '../model/inventory.js';
import type { Standing } from '../model/session.js';
import { holdsGoodLinesOf } from './compare.js';
import type { ListedCopy } from './listing.js';

export interface Pair {
  profile: Profile;
  standing: Standing;
  inProfile: ListedCopy | undefined;
  inVault: ListedCopy | undefined;
  /** The one that holds the history. */
  main: ListedCopy;
}

export function pairCopies(
  profile: Profile,
  inProfile: readonly ListedCopy[],
  inVault: readonly ListedCopy[],
  compare: Probes['compare'],
): Pair[] {
  const place = ({ folder, id }: ListedCopy): string => `${folder}/${id}`;
  const unpaired = new Map(inVault.map((copy) => [place(copy), copy]));
  const pairs = inProfile.map((copy): Pair => {
    const safe = unpaired.get(place(copy));
    unpaired.delete(place(copy));
    // Where the profile's transcript lacks part of the vault's, the client has started afresh, or it was cut short.
    const isWhole = !safe || isOriginalWhole(copy, safe, compare);
    if (isWhole) return { profile, standing: 'present', inProfile: copy, inVault: safe, main: copy };
    return {
      profile,
      standing: isArchived(safe) ? 'archived' : 'vanished',
      inProfile: copy,
      inVault: safe,
      main: safe,
    };
  });
  const isInSight = profile.availability === 'online' && profile.blindSpots.length === 0;
  for (const safe of unpaired.values()) {
    const standing = isArchived(safe) ? 'archived' : isInSight ? 'vanished' : 'waiting';
    pairs.push({ profile, standing, inProfile: undefined, inVault: safe, main: safe });
  }
  return pairs;
}

/** Damage to the safety copy must not make a stub of the original, which a restore would then replace. */
function isOriginalWhole({ transcript }: ListedCopy, safe: ListedCopy, compare: Probes['compare']): boolean {
  const comparison = compare(transcript, safe.transcript);
  if (comparison.relation !== 'diverged') return holdsAll(comparison);
  return !isArchived(safe) && attempt(() => holdsGoodLinesOf(transcript, safe.transcript)) === true;
}

function isArchived(copy: ListedCopy): boolean {
  return copy.items.some((item) => item.role === 'note');
}
