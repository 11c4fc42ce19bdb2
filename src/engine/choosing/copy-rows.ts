// The copies of sessions as the rows of a listing.
import { groupBy } from '../../model/collections.js';
import type { ListedSession } from '../../model/command-results.js';
import type { Passage } from '../../model/passage.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { distinctCopies, orderCopies, type Stores } from '../../planner/copies/order.js';

export function rowOf(copy: SessionCopy, hit?: Passage): ListedSession {
  const { place } = copy;
  return {
    session: copy.session(),
    trashed: place === 'trash' || undefined,
    conflict: place === 'conflict' || undefined,
    passage: hit?.text,
    match: hit?.match,
  };
}

/** Each session's own transcript is listed, and any other copy that no earlier one contains. */
export function worthListing(copies: readonly SessionCopy[], stores: Stores): SessionCopy[] {
  return [...groupBy(copies, ({ id }) => id).values()].flatMap((group) => {
    if (group.every(isMainCopy)) return group;
    const distinct = distinctCopies(orderCopies(group, stores), stores.inventory);
    return group.filter((copy) => isMainCopy(copy) || distinct.includes(copy));
  });
}

/** Where a copy stands among all that its id has. */
export function rankOf(
  copy: SessionCopy,
  all: readonly SessionCopy[],
  stores: Stores,
): Pick<ListedSession, 'leading' | 'copy'> {
  if (all.length < 2) return {};
  const distinct = distinctCopies(orderCopies(all, stores), stores.inventory);
  const number = 1 + distinct.findIndex(({ transcript }) => transcript.path === copy.transcript.path);
  const hasRivals = distinct.length > 1 || all.some((other) => other !== copy && isMainCopy(other)) || number === 0;
  return {
    leading: hasRivals ? number === 1 : undefined,
    copy: distinct.length > 1 && number > 0 ? number : undefined,
  };
}
