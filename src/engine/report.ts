import { groupBy, sumBy } from '../model/collections.js';
import type { ReportOutput, VerdictSpace } from '../model/outputs/report.js';
import type { Decision } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { VERDICTS } from '../model/wording/space.js';
import { decide } from '../planner/plan.js';
import type { Context } from './context.js';
import { measure, type Measurement } from './measure-space.js';
import { survey } from './survey.js';

/** Where the space goes, and what the policy decides for it. */
export async function spaceReport(context: Context): Promise<ReportOutput> {
  const surveyed = await survey(context);
  const { policy, inventory, now } = surveyed;
  const decisions = policy.file === undefined ? [] : decide(policy, inventory, now);
  inventory.saveCache();
  return summaryOf(policy, measure(inventory), decisions);
}

export function summaryOf(
  { file }: Policy,
  { space, diskBytesOf }: Measurement,
  decisions: readonly Decision[],
): ReportOutput {
  const groups = groupBy(file === undefined ? [] : decisions, ({ verdict }) => verdict);
  const verdicts = VERDICTS.flatMap((verdict): VerdictSpace[] => {
    const group = groups.get(verdict);
    return group
      ? [{ verdict, sessions: group.length, bytes: sumBy(group, ({ session }) => diskBytesOf(session)) }]
      : [];
  });
  return { ...space, policy: file ?? null, verdicts };
}
