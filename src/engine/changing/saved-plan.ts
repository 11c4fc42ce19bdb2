// A saved plan is never executed. It only chooses among the actions of a fresh one, so a file can add nothing.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { maskPlanNames } from '../../state/plan-name-masks.js';
import { isRecord, sumBy } from '../../model/collections.js';
import { errorMessage, Refusal, UserError } from '../../model/errors.js';
import { treeBytes } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { entryOf } from '../../model/json-entries.js';
import type { SavedAction, SavedPlanOutput } from '../../model/outputs/saved-plan.js';
import type { Action, Plan } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import { type Step, subjectOf } from '../../model/step.js';
import { FORMAT, parseRecordText } from '../../model/stored/records.js';
import { quoted, text } from '../../model/wording/text.js';
import type { PlanOptions } from '../../planner/plan.js';
import { notice } from '../../report/notices/index.js';
import type { Context } from '../context.js';
import type { Survey } from '../survey.js';

const LARGEST_PLAN = 256 * 1024 * 1024;

/** The text of a write is left out: it may hold the time, or the user's memory. */
function digestOf(step: Step): string {
  return createHash('sha256')
    .update(JSON.stringify({ ...step, text: undefined }))
    .digest('base64url')
    .slice(0, 22);
}

const toSaved = (action: Action): SavedAction => ({
  ...maskPlanNames(entryOf(action)),
  steps: action.steps.map(digestOf),
});
const identityOf = ({ type, rule, session, paths, bytes, effect, steps }: SavedAction): string =>
  JSON.stringify([type, rule, session, paths, bytes, effect, steps]);

export function savePlan(plan: Plan, policy: Policy, { only, allowOverLimit = false }: PlanOptions): SavedPlanOutput {
  return {
    format: FORMAT,
    time: new Date(plan.now).toISOString(),
    policy: policy.hash,
    rule: only ?? null,
    allowOverLimit,
    actions: plan.actions.map(toSaved),
    blocked: plan.blocked.map(toSaved),
  };
}

function readSavedPlan(file: string): SavedPlanOutput {
  let json: string;
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LARGEST_PLAN) throw new Error('it is not a regular file of at most 256 MiB');
    json = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new UserError(`cannot read the plan ${file}: ${errorMessage(error)}`);
  }
  const plan = parseRecordText(json, file);
  const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((it) => typeof it === 'string');
  const isAction = (it: unknown): boolean => isRecord(it) && isTexts(it.paths) && isTexts(it.steps);
  const isActions = (value: unknown): boolean => Array.isArray(value) && value.every(isAction);
  if (plan?.format !== FORMAT || !isActions(plan.actions) || !isActions(plan.blocked ?? [])) {
    throw new UserError(text`${file} is not a plan that ${quoted('apply', '--dry-run', '--out')} wrote`);
  }
  return plan as unknown as SavedPlanOutput;
}

/** The options with which `apply` does what was saved, and nothing else. */
export function followSavedPlan(
  file: string,
  { policy }: Context,
  allowOverLimit = false,
): PlanOptions & { review: (plan: Plan, survey: Survey) => Plan } {
  const saved = readSavedPlan(file);
  if (saved.policy !== policy.hash)
    throw new Refusal('the policy has changed since this plan was saved. Save and review a new one.');
  if (allowOverLimit && !saved.allowOverLimit && !saved.blocked)
    throw new Refusal('this plan does not list what the safety limit stopped. Save and review a new one.');
  const reviewed = [...saved.actions, ...(allowOverLimit ? (saved.blocked ?? []) : [])];
  return {
    only: saved.rule ?? undefined,
    allowOverLimit: allowOverLimit || saved.allowOverLimit,
    review(plan, { inventory }) {
      const actions = intersect(plan.actions, reviewed, inventory);
      const fitting = new Set([...actions, ...plan.blocked].flatMap((action) => action.steps.map(digestOf)));
      const stale = reviewed.filter(({ steps }) => !steps.every((step) => fitting.has(step))).length;
      const notices = stale === 0 ? plan.notices : [...plan.notices, notice('stale-plan', { actions: stale })];
      return { ...plan, scope: { ...plan.scope, savedPlan: file }, actions, notices };
    },
  };
}

function intersect(fresh: readonly Action[], saved: readonly SavedAction[], { probes }: Inventory): Action[] {
  const reviewed = new Set(saved.map(identityOf));
  const sweeps = saved.filter(({ type }) => type === 'sweep');
  const [sweptSteps, sweptPaths] = [
    new Set(sweeps.flatMap(({ steps }) => steps)),
    new Set(sweeps.flatMap(({ paths }) => paths)),
  ];
  const kept = new Set<Action>();
  for (const action of fresh) {
    if (action.type === 'sweep') {
      // More files come of age by the minute, so a sweep is matched file by file.
      const steps = action.steps.filter(
        (step) => sweptSteps.has(digestOf(step)) && sweptPaths.has(maskPlanNames(subjectOf(step))),
      );
      const trees = steps.flatMap((step) => probes.treeAt(subjectOf(step)) ?? []);
      if (steps.length > 0) kept.add({ ...action, steps, bytes: sumBy(trees, treeBytes) });
    } else if (reviewed.has(identityOf(toSaved(action))) && action.needs.every((needed) => kept.has(needed)))
      kept.add(action);
  }
  return [...kept];
}
