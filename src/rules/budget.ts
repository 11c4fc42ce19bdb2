import { memoize } from '../model/collections.js';
import { isBudget, type PruneRule } from '../model/policy.js';
import { bytesOf, newestFirst } from '../model/session.js';
import { formatBytes } from '../model/units.js';
import { groupOf, groupPhrase, groupsOf, type Selection, selectMatching } from './selection.js';
import type { World } from './world.js';

export function selectPruned(rule: PruneRule, world: World): Selection<PruneRule>[] {
  const matching = selectMatching(rule, world);
  if (!isBudget(rule)) return matching;
  // Unreadable sessions (whose age is unknown) and purged ones use no budget, so they push no other session out.
  const ranked = matching
    .filter(({ session }) => session.unreadable === undefined && !session.purged)
    .sort((a, b) => newestFirst(a.session, b.session));
  return pastBudget(rule, ranked);
}

/** Protected sessions are ranked like any other, so that no newer session is pruned in place of one. */
function pastBudget(
  { maxSize = Infinity, maxCount = Infinity, per }: PruneRule,
  ranked: readonly Selection<PruneRule>[],
): Selection<PruneRule>[] {
  const usedIn = memoize<string | undefined, { count: number; bytes: number }>(() => ({ count: 0, bytes: 0 }));
  return ranked.flatMap((selection) => {
    const { session } = selection;
    if (groupOf(session, per) === undefined) return [];
    const size = maxSize < Infinity ? bytesOf(session) : 0;
    const fits = groupsOf(session, per)
      .map(usedIn)
      .some(({ count, bytes }) => count < maxCount && bytes + size <= maxSize);
    const used = usedIn(groupOf(session, per));
    const limit = used.count < maxCount ? formatBytes(maxSize) : maxCount;
    used.count++;
    used.bytes += size;
    return fits ? [] : { ...selection, rank: `past the newest ${limit} ${groupPhrase(per)}` };
  });
}
