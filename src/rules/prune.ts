import { groupBy } from '../model/collections.js';
import { isBudget, type PruneRule } from '../model/policy.js';
import { bytesOf, newestFirst } from '../model/session.js';
import { formatBytes } from '../model/units.js';
import { groupOf, groupPhrase, type Selection, selectMatching } from './selection.js';
import type { World } from './world.js';

export function selectPruned(rule: PruneRule, world: World): Selection<PruneRule>[] {
  const matching = selectMatching(rule, world);
  if (!isBudget(rule)) return matching;
  // Neither a session whose place in the order is unknown nor one that its owner purged may push another out.
  const ranked = matching
    .filter(({ session }) => session.unreadable === undefined && !session.purged)
    .sort((a, b) => newestFirst(a.session, b.session));
  const groups = groupBy(ranked, ({ session }) => groupOf(session, rule.per));
  groups.delete(undefined);
  return [...groups.values()].flatMap((group) => pastBudget(rule, group));
}

/** Protected sessions count like any other, so that nothing goes in their place. */
function pastBudget(
  { maxSize = Infinity, maxCount = Infinity, per }: PruneRule,
  group: readonly Selection<PruneRule>[],
): Selection<PruneRule>[] {
  let bytes = 0;
  return group.flatMap((selection, before) => {
    if (maxSize < Infinity) bytes += bytesOf(selection.session);
    if (before < maxCount && bytes <= maxSize) return [];
    return {
      ...selection,
      rank: `past the newest ${before < maxCount ? formatBytes(maxSize) : maxCount} ${groupPhrase(per)}`,
    };
  });
}
