// The forms of `apply` that look at another time, another policy or a saved plan.
import { readFileSync, statSync } from 'node:fs';
import { apply } from '../engine/apply.js';
import type { Change } from '../engine/change.js';
import type { Context } from '../engine/context.js';
import { diffPolicies, forecast } from '../engine/forecast.js';
import { followSavedPlan, savePlan } from '../engine/saved-plan.js';
import { attempt, EXIT } from '../model/errors.js';
import type { Plan } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import type { PlanOptions } from '../planner/plan.js';
import { loadPolicy, parsePolicy } from '../policy/load.js';
import { parseMoment } from '../policy/moments.js';
import { diffMarkdown, diffOutput, diffText } from '../report/diff.js';
import { toJson } from '../report/style.js';
import type { Cli } from './cli.js';
import type { ApplyFlags } from './commands/apply.js';
import { writeOutputFile } from './output-file.js';

const timeIn = ({ asOf }: ApplyFlags): number | undefined =>
  asOf === undefined ? undefined : parseMoment(asOf, Date.now(), 'end', 1);

/** It decides nothing, so it may come through a pipe, as from `<(git show HEAD:policies.yaml)`. */
function oldPolicyAt(file: string, { places }: Cli): Policy {
  const isPipe = attempt(() => statSync(file).isFIFO());
  return isPipe ? parsePolicy(readFileSync(file, 'utf8'), file, places) : loadPolicy(file, places);
}

export async function showDiff(cli: Cli, context: Context, oldFile: string, flags: ApplyFlags): Promise<void> {
  const { terminal } = cli;
  const diff = await diffPolicies(context, oldPolicyAt(cli.path(oldFile), cli), timeIn(flags));
  if (flags.json) terminal.printJson(diffOutput(diff));
  else terminal.print((flags.markdown ? diffMarkdown : diffText)(diff, terminal.style));
  if (flags.exitCode && diff.changes.length > 0) cli.exitCode = EXIT.pending;
}

export async function applyWith(
  cli: Cli,
  context: Context,
  options: PlanOptions,
  flags: ApplyFlags,
): Promise<Change<Plan>> {
  const { dryRun = false, plan, out } = flags;
  const time = timeIn(flags);
  if (time !== undefined) return forecast(context, time, options);
  const saved = plan === undefined ? options : followSavedPlan(cli.path(plan), context, options.allowOverLimit);
  const changed = await apply(dryRun ? context : cli.stoppable(context), { ...saved, dryRun });
  if (out === undefined) return changed;
  const { work } = changed;
  writeOutputFile(cli.path(out), `${toJson(savePlan(work, context.policy, options), 2)}\n`);
  return { ...changed, work: { ...work, scope: { ...work.scope, savedPlan: cli.path(out) } } };
}
