// Which copies of one id a `restore` takes back: for each profile, the first in order that the profile lacks.
import { uniqueBy } from '../../model/collections.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { isSuperseded } from '../commands/restore.js';
import { hasVanished } from '../notices.js';
import { distinctCopies, orderCopies, type Stores } from './order.js';

export interface RestoreChoice {
  returning: SessionCopy[];
  /** Copies in the trash with other work, which stay because another returns to their profile. */
  crowdedOut: SessionCopy[];
}

/** `copies` has those in the trash oldest first. */
export function chooseToRestore(copies: readonly SessionCopy[], stores: Stores): RestoreChoice {
  const { inventory } = stores;
  const ordered = orderCopies(copies, stores);
  const missed = ordered.filter(({ trashed }) => trashed && !isSuperseded(trashed, inventory));
  const distinct = distinctCopies(missed, inventory).filter(({ isSetAside }) => !isSetAside);
  // One run may have taken a copy from each profile, and all of those go back.
  const lastRun = copies.findLast((copy) => missed.includes(copy))?.trashed?.entry.run;
  const isLacking = (copy: SessionCopy): boolean => {
    const { owner, trashed, place } = copy;
    if (trashed) return distinct.includes(copy) || (missed.includes(copy) && trashed.entry.run === lastRun);
    if (owner && isMainCopy(copy)) return place === 'vault' || hasVanished(owner, inventory);
    return place !== 'profile' && copy === ordered[0];
  };
  const returning = uniqueBy(ordered.filter(isLacking), ({ profile }) => profile);
  return { returning, crowdedOut: distinct.filter((copy) => !returning.includes(copy)) };
}
