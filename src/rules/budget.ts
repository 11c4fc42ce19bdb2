import { memoize } from '../model/collections.js';
import { type ArchiveRule, type Budget, isBudget, type PruneRule } from '../model/policy.js';
import { newestFirst, type Session, storedBytesOf } from '../model/session.js';
import { formatBytes } from '../model/units.js';
import { packingRuleOf } from './packing.js';
import { groupOf, groupPhrase, groupsOf, type Selection, selectMatching } from './selection.js';
import type { World } from './world.js';

export function selectPastBudget<R extends ArchiveRule | PruneRule>(rule: R, world: World): Selection<R>[] {
  const matching = selectMatching(rule, world);
  if (!isBudget(rule)) return matching;
  if (world.ranks) return matching.filter(({ session }) => world.ranks?.(rule, session));
  // Unreadable sessions (whose age is unknown) and purged ones use no budget, so they push no other session out.
  const ranked = matching
    .filter(({ session }) => session.unreadable === undefined && !session.purged)
    .sort((a, b) => newestFirst(a.session, b.session));
  return pastBudget(rule, ranked, world);
}

/** A pack's size is unknown until it is made, and an unknown never selects. */
function weightOf(session: Session, world: World): number {
  return packingRuleOf(session, world) ? 0 : storedBytesOf(session);
}

/** Protected sessions are ranked like any other, so that no newer session is pruned in place of one. */
function pastBudget<R extends ArchiveRule | PruneRule>(
  { maxSize = Infinity, maxCount = Infinity, per }: Budget,
  ranked: readonly Selection<R>[],
  world: World,
): Selection<R>[] {
  const usedIn = memoize<string | undefined, { count: number; bytes: number }>(() => ({ count: 0, bytes: 0 }));
  return ranked.flatMap(({ rule, session, selector }) => {
    if (groupOf(session, per) === undefined) return [];
    const size = maxSize < Infinity ? weightOf(session, world) : 0;
    const fits = groupsOf(session, per)
      .map(usedIn)
      .some(({ count, bytes }) => count < maxCount && bytes + size <= maxSize);
    const used = usedIn(groupOf(session, per));
    const limit = used.count < maxCount ? formatBytes(maxSize) : maxCount;
    used.count++;
    used.bytes += size;
    return fits ? [] : { rule, session, selector, rank: `past the newest ${limit} ${groupPhrase(per)}` };
  });
}
