// Gathers all that the HTML report shows, from one scan.
import type { Overview } from '../../model/overview.js';
import { isWorthNaming, tallies } from '../../model/tallies.js';
import { doubtsBehind, passingCommand } from '../../model/wording/prune-limit.js';
import { PLAIN_PROGRAM, sentences, spell } from '../../model/wording/text.js';
import { project } from '../../planner/forecast/disk-use.js';
import { plan } from '../../planner/plan.js';
import type { Context } from '../context.js';
import { diagnose } from './doctor.js';
import { measure } from '../reporting/measure-space.js';
import { summaryOf } from './report.js';
import { sessionRows } from '../reporting/report-rows.js';
import { recentRuns } from '../reporting/report-runs.js';
import { survey } from '../survey.js';

const STAGES = 3;

export async function overview(context: Context, { titles }: { titles: boolean }): Promise<Overview> {
  const surveyed = await survey(context, { everyAgent: true });
  const { policy, inventory, now } = surveyed;
  const reached = (stage: number): void => context.progress?.('Making the report', stage, STAGES);
  reached(0);
  const measurement = measure(inventory);
  const today = plan(policy, inventory, now);
  const summary = summaryOf(surveyed, measurement, today);
  reached(1);
  const { checks, findings } = await diagnose(context, {}, surveyed);
  reached(2);
  const projection = project(
    surveyed,
    today,
    { bytes: summary.bytes, restBytes: measurement.restBytes },
    summary.forecast,
  );
  reached(STAGES);
  const work = tallies(today.actions).filter(({ tally }) => isWorthNaming(tally));

  return {
    time: now,
    summary,
    hasTitles: titles,
    sessions: sessionRows(surveyed, today, work, measurement, titles),
    program: policy.program ?? PLAIN_PROGRAM,
    next: { work: work.map(({ tally }) => tally), stopped: tallies(today.blocked).map(({ tally }) => tally) },
    pastLimit: today.overLimit.length > 0 ? spell(passingCommand(today), policy.program) : null,
    limitDoubts: doubtsBehind(today.overLimit).map((doubt) => spell(doubt, policy.program)),
    notices: today.notices.map(({ statement, advice }) => spell(sentences(statement, advice), policy.program)),
    projection,
    checks: checks.length,
    findings,
    runs: recentRuns(context.places.stateDir),
  };
}
