import { groupBy, sumBy } from '../../model/collections.js';
import type { ReportOutput, VerdictSpace } from '../../model/outputs/report.js';
import type { Plan } from '../../model/plan.js';
import { VERDICTS } from '../../model/wording/space.js';
import { forecastYear } from '../../planner/forecast/disk-use.js';
import { plan } from '../../planner/plan.js';
import type { Context } from '../context.js';
import { measure, type Measurement } from '../reporting/measure-space.js';
import { type Survey, survey } from '../survey.js';

/** Where the space goes, what the policy decides for it, and what it comes to in a year. */
export async function spaceReport(context: Context): Promise<ReportOutput> {
  const surveyed = await survey(context, { everyAgent: true });
  const { policy, inventory, now } = surveyed;
  const summary = summaryOf(surveyed, measure(inventory), plan(policy, inventory, now));
  inventory.saveCache();
  return summary;
}

export function summaryOf(surveyed: Survey, { space, diskBytesOf, restBytes }: Measurement, today: Plan): ReportOutput {
  const { file } = surveyed.policy;
  const groups = groupBy(file === undefined ? [] : today.decisions, ({ verdict }) => verdict);
  const verdicts = VERDICTS.flatMap((verdict): VerdictSpace[] => {
    const group = groups.get(verdict);
    return group
      ? [{ verdict, sessions: group.length, bytes: sumBy(group, ({ session }) => diskBytesOf(session)) }]
      : [];
  });
  const forecast = forecastYear(surveyed, today, { bytes: space.bytes, restBytes });
  return { ...space, policy: file ?? null, verdicts, forecast };
}
