// Joins each session's files in its profile with those in the vault.
import { groupBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { containsAll, isRewrite } from '../../model/files.js';
import type { Probes, Profile } from '../../model/inventory.js';
import { folderOf, lastSegment } from '../../model/paths.js';
import { type Item, itemOf } from '../../model/session.js';
import type { ListedCopy, Pair } from '../../agents/listing.js';
import { isInProjects } from '../../model/slots.js';
import { containsGoodLinesOf } from '../compare.js';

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
    return pairOf(profile, copy, safe, compare);
  });
  const isInSight = profile.availability === 'online' && profile.blindSpots.length === 0;
  const lacksSafetyCopy = (pair: Pair): boolean => isInSight && unpaired.size > 0 && !pair.inVault;
  const candidates = groupBy(pairs.filter(lacksSafetyCopy), ({ main }) => main.id);
  for (const safe of unpaired.values()) {
    // The client moves a transcript to another project folder on /cd, and on entering or leaving a worktree.
    const successor = candidates.get(safe.id)?.find(lacksSafetyCopy);
    const moved = successor && pairOf(profile, successor.main, inSlotsOf(successor.main, safe), compare);
    if (successor && moved?.standing === 'present') successor.inVault = moved.inVault;
    else {
      const standing = isArchived(safe) ? 'archived' : isInSight ? 'vanished' : 'waiting';
      pairs.push({ profile, standing, inProfile: undefined, inVault: safe, main: safe });
    }
  }
  return pairs;
}

function pairOf(profile: Profile, copy: ListedCopy, safe: ListedCopy | undefined, compare: Probes['compare']): Pair {
  const present: Pair = { profile, standing: 'present', inProfile: copy, inVault: safe, main: copy };
  if (!safe) return present;
  const comparison = compare(copy.transcript, safe.transcript);
  if (containsAll(comparison)) return present;
  // Damage to the safety copy must not make a stub of the original, which a restore would then replace.
  if (comparison.relation === 'diverged' && isOnlyDamaged(safe, copy))
    return { ...present, inVault: { ...safe, isDamaged: true } };
  if (isRewrite(comparison) && !isArchived(safe)) return present;
  // Where the profile's transcript lacks part of the vault's, the client has started afresh, or it was cut short.
  return { ...present, standing: isArchived(safe) ? 'archived' : 'vanished', main: safe };
}

/** Side files that stayed behind when the transcript moved have new slots. The safety copy's items get the same. */
function inSlotsOf(moved: ListedCopy, safe: ListedCopy): ListedCopy {
  const placeOf = ({ path }: Item): string => `${lastSegment(folderOf(path))}/${lastSegment(path)}`;
  const originals = new Map(moved.items.filter(({ slot }) => isInProjects(slot)).map((item) => [placeOf(item), item]));
  const items = safe.items.map((item): Item => {
    const unmoved = isInProjects(item.slot) ? originals.get(placeOf(item)) : undefined;
    return unmoved ? itemOf(item, unmoved.slot, item.role) : item;
  });
  return { ...safe, items };
}

function isOnlyDamaged(safe: ListedCopy, original: ListedCopy): boolean {
  return !isArchived(safe) && attempt(() => containsGoodLinesOf(original.transcript, safe.transcript)) === true;
}

function isArchived(copy: ListedCopy): boolean {
  return copy.pack !== undefined || copy.items.some((item) => item.role === 'note');
}
