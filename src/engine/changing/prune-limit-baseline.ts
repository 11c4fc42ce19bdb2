// Loads and saves what the default prune limit compares a run with.
import manifest from '../../../package.json' with { type: 'json' };
import { isLayoutInDoubt } from '../../inventory/unknown-layout.js';
import { attempt } from '../../model/errors.js';
import type { Plan } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import type { Baseline } from '../../model/stored/prune-limit-baseline.js';
import { baselineAfter } from '../../planner/prune-limit-baseline.js';
import type { PlanInput } from '../../rules/world.js';
import { type BaselineKey, readBaseline, writeBaseline } from '../../state/baseline.js';

/** Leaves out where a rule stands in its file, so that an edit to a comment changes nothing. */
function keyOf({ file = '', rules }: Policy): BaselineKey {
  const judgedBy = JSON.stringify([manifest.version, rules.map((rule) => ({ ...rule, at: undefined }))]);
  return { policyFile: file, judgedBy };
}

export function loadBaseline(stateDir: string, { policy, inventory }: PlanInput): Baseline | undefined {
  const baseline = readBaseline(stateDir, keyOf(policy));
  return baseline && { ...baseline, isLayoutInDoubt: isLayoutInDoubt(inventory) };
}

/** A failure is passed over: without the record, the limit only counts more. */
export function saveBaseline(stateDir: string, plan: Plan, input: PlanInput): void {
  const key = keyOf(input.policy);
  attempt(() => writeBaseline(stateDir, key, baselineAfter(plan, readBaseline(stateDir, key), input)));
}
