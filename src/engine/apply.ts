import { attempt, EXIT, UserError } from '../model/errors.js';
import type { Plan } from '../model/plan.js';
import { suggest } from '../policy/suggest.js';
import { plan, type PlanOptions } from '../rules/plan.js';
import { saveObservations } from '../state/observations.js';
import { type Change, change } from './change.js';
import type { Context } from './context.js';
import { checkAgainstMachine, type Survey } from './survey.js';

export interface ApplyOptions extends PlanOptions {
  dryRun: boolean;
  /** Has the last word on the plan. It may drop actions, never add one. */
  review?: (plan: Plan, survey: Survey) => Plan;
}

export function apply(context: Context, { dryRun, review, ...options }: ApplyOptions): Promise<Change<Plan>> {
  const names = context.policy.rules.map(({ name }) => name);
  if (options.only !== undefined && !names.includes(options.only)) {
    throw new UserError(`the policy has no rule "${options.only}": ${suggest(options.only, names)}`);
  }
  return change(context, { command: 'apply', dryRun }, (surveyed) => {
    const { policy, inventory, now, memory } = surveyed;
    checkAgainstMachine(policy, surveyed);
    const planned = plan(policy, inventory, now, options);
    const reviewed = review?.(planned, surveyed) ?? planned;
    // On a full disk the run must go on, since it may be the one that frees space.
    if (!dryRun) attempt(() => saveObservations(context.places.stateDir, memory.observations, inventory, now));
    return reviewed;
  });
}

/** A session that changed since the plan is skipped without fuss: the next run sees to it. */
export function exitCodeOfApply({ work, execution }: Change<Plan>): number {
  if (execution?.stopped || execution?.results.some(({ outcome }) => outcome === 'failed' || outcome === 'interrupted'))
    return EXIT.failed;
  return work.overLimit.length > 0 || work.notices.some(({ kind }) => kind === 'same-store' || kind === 'conflict')
    ? EXIT.refused
    : EXIT.done;
}
