import { readFileSync, statSync } from 'node:fs';
import { attempt } from '../../model/errors.js';
import type { Plan, VerdictChange } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import { atRest, compareDecisions } from '../../planner/forecast/compare-verdicts.js';
import { decide, plan, type PlanOptions } from '../../planner/plan.js';
import { loadPolicy, parsePolicy } from '../../policy/load.js';
import { parseMoment } from '../../policy/moments.js';
import { policyFor } from '../../policy/machine-filter.js';
import type { Change } from '../changing/change.js';
import type { Context } from '../context.js';
import { checkAgainstMachine, survey } from '../survey.js';

const timeOf = (asOf: string): number => parseMoment(asOf, Date.now(), 'end', 1);

/** What a run at that time would do if the store stayed as it is. There is no way to carry it out. */
export async function forecast(context: Context, asOf: string, options: PlanOptions): Promise<Change<Plan>> {
  const time = timeOf(asOf);
  const surveyed = await survey(context);
  return {
    work: plan(surveyed.policy, atRest(surveyed.inventory), time, options),
    survey: surveyed,
    execution: undefined,
  };
}

export interface PolicyDiff {
  changes: VerdictChange[];
  sessions: number;
}

export async function diffPolicies(context: Context, oldFile: string, asOf?: string): Promise<PolicyDiff> {
  const { policy, places } = context;
  // The old policy removes nothing, so it may come through a pipe, as from `<(git show HEAD:policies.yaml)`.
  const isPipe = attempt(() => statSync(oldFile).isFIFO());
  const old = isPipe ? parsePolicy(readFileSync(oldFile, 'utf8'), oldFile, places) : loadPolicy(oldFile, places);
  const time = asOf === undefined ? undefined : timeOf(asOf);
  // One scan has to serve both: all profiles that either declares, and all facts that either asks for.
  const both: Policy = {
    ...policy,
    profiles: new Map([...old.profiles, ...policy.profiles]),
    rules: [...old.rules, ...policy.rules],
  };
  const surveyed = await survey({ ...context, policy: both }, { unchecked: true });
  const current = policyFor(places, policy);
  checkAgainstMachine({ ...surveyed, policy: current });
  const inventory = time === undefined ? surveyed.inventory : atRest(surveyed.inventory);
  const at = time ?? surveyed.now;
  return {
    changes: compareDecisions(decide(policyFor(places, old), inventory, at), decide(current, inventory, at)),
    sessions: inventory.sessions.length,
  };
}
