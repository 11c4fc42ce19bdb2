import type { Decision, Plan } from '../model/plan.js';
import { type Baseline, isExpected } from '../model/stored/prune-limit-baseline.js';
import type { PlanInput } from '../rules/world.js';

/** The baseline that a complete run of the plan leaves. */
export function baselineAfter(plan: Plan, earlier: Baseline | undefined, { inventory, policy }: PlanInput): Baseline {
  const pruning = new Set(policy.rules.flatMap(({ name, action }) => (action === 'prune' ? name : [])));
  // A held session that a prune rule selects is left out, so that its prune counts against the limit later.
  const isDue = ({ verdict, selectedBy }: Decision): boolean =>
    verdict === 'prune' || (verdict === 'held' && selectedBy.some((name) => pruning.has(name)));
  const kept = new Map<string, Set<string>>();
  for (const { name, availability } of inventory.profiles)
    kept.set(name, new Set(availability === 'online' ? [] : earlier?.kept.get(name)));
  for (const decision of plan.decisions) {
    const { session, copiedTo } = decision;
    if (isDue(decision) && !isExpected(session, earlier)) continue;
    for (const profile of [session.profile, ...copiedTo]) kept.get(profile)?.add(session.id);
  }
  return { time: plan.now, kept };
}
