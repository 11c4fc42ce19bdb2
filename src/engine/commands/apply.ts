import { Refusal, UserError } from '../../model/errors.js';
import type { Plan } from '../../model/plan.js';
import type { Ledger } from '../../model/stored/ledger.js';
import { plan, type PlanOptions } from '../../planner/plan.js';
import { suggest } from '../../policy/suggest.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { noteBaseline } from '../changing/prune-limit-baseline.js';
import { endOf, endOfError, isBusy, recordEnd } from '../changing/run-end.js';
import { logged } from '../changing/run-log.js';
import { dropOtherWriters } from '../changing/leave-signs.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export interface ApplyOptions extends PlanOptions {
  dryRun: boolean;
  /** Nobody is watching, so the next command that a person runs is to show a failure. */
  unattended?: boolean;
  /** Changes the plan before it is carried out. It may drop actions, never add one. */
  review?: (plan: Plan, survey: Survey) => Plan;
}

export async function apply(context: Context, { unattended = false, ...options }: ApplyOptions): Promise<Change<Plan>> {
  const names = context.policy.rules.map(({ name }) => name);
  if (options.only !== undefined && !names.includes(options.only)) {
    throw new UserError(`the policy has no rule "${options.only}": ${suggest(options.only, names)}`);
  }
  if (options.dryRun) return planAndRun(context, options);
  const { stateDir } = context.places;
  // A one-off policy does not stand in for the scheduled one.
  const whole = options.only === undefined && options.review === undefined && context.policy.schedule !== undefined;
  const manner = { unattended, whole, program: context.policy.program };
  try {
    const changed = await planAndRun(context, options);
    recordEnd(stateDir, endOf(changed), manner, changed);
    return changed;
  } catch (error) {
    if (!isBusy(error)) recordEnd(stateDir, endOfError(error, manner.program), manner);
    throw error;
  }
}

/** `apply` as a person types it: `asOf` makes a forecast, `savedPlan` is a file to follow, and a real run is logged. */
export function applyByHand(
  context: Context,
  { asOf, savedPlan, dryRun, ...options }: PlanOptions & { dryRun: boolean; asOf?: string; savedPlan?: string },
): Promise<Change<Plan>> {
  const start = async (): Promise<Change<Plan>> => {
    if (asOf !== undefined) return (await import('../reporting/forecast.js')).forecast(context, asOf, options);
    if (savedPlan === undefined) return apply(context, { ...options, dryRun });
    const { followSavedPlan } = await import('../changing/saved-plan.js');
    return apply(context, { ...followSavedPlan(savedPlan, context, options.allowOverLimit), dryRun });
  };
  return dryRun ? start() : logged(context.places.stateDir, 'manual', start);
}

/** Makes this machine the vault's one writer, and changes nothing else. Returns the vault's folder. */
export async function takeOverVault(context: Context): Promise<string> {
  const { survey } = await change(context, { ...WITHOUT_RULES, command: 'apply' }, (surveyed) => {
    const { online, marker, root } = surveyed.inventory.vault;
    if (!online && marker.otherWriter === undefined) throw new Refusal(`the vault (${root}) is offline`);
    dropOtherWriters(surveyed);
    return { actions: [], notices: [] };
  });
  return survey.inventory.vault.root;
}

function planAndRun(context: Context, { dryRun, review, ...options }: ApplyOptions): Promise<Change<Plan>> {
  const remember = (ledger: Ledger, { work, execution, survey }: Change<Plan>): void => {
    const isComplete = options.only === undefined && work.overLimit.length === 0 && !execution?.stopped;
    if (isComplete) noteBaseline(ledger, work, survey);
  };
  return change(context, { command: 'apply', dryRun, observes: true, remember }, (surveyed) => {
    const { policy, inventory, now } = surveyed;
    const planned = plan(policy, inventory, now, { ...options, isPreview: dryRun });
    return review?.(planned, surveyed) ?? planned;
  });
}
