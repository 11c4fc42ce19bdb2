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
    const present: Pair = { profile, standing: 'present', inProfile: copy, inVault: safe, main: copy };
    if (!safe) return present;
    const comparison = compare(copy.transcript, safe.transcript);
    if (holdsAll(comparison)) return present;
    // Damage to the safety copy must not make a stub of the original, which a restore would then replace.
    if (comparison.relation === 'diverged' && isOnlyDamaged(safe, copy))
      return { ...present, inVault: { ...safe, isDamaged: true } };
    // Where the profile's transcript lacks part of the vault's, the client has started afresh, or it was cut short.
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

function isOnlyDamaged(safe: ListedCopy, original: ListedCopy): boolean {
  return !isArchived(safe) && attempt(() => holdsGoodLinesOf(original.transcript, safe.transcript)) === true;
}

function isArchived(copy: ListedCopy): boolean {
  return copy.items.some((item) => item.role === 'note');
}
