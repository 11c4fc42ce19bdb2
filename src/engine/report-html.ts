// Gathers all that the HTML report shows, from one scan.
import { groupBy, sumBy } from '../model/collections.js';
import type { Overview, RunSummary, SessionRow } from '../model/overview.js';
import type { Decision } from '../model/plan.js';
import { bytesOf, newestFirst } from '../model/session.js';
import type { LoggedRun } from '../model/stored/audit.js';
import { passingCommand } from '../model/wording/prune-limit.js';
import { project } from '../planner/forecast/disk-use.js';
import { plan } from '../planner/plan.js';
import { runsNewestFirst } from '../state/audit-reader.js';
import type { Context } from './context.js';
import { diagnose } from './doctor.js';
import { measure } from './measure-space.js';
import { summaryOf } from './report.js';
import { survey } from './survey.js';

const RECENT_RUNS = 10;
const STAGES = 3;

export async function overview(context: Context, { titles }: { titles: boolean }): Promise<Overview> {
  const surveyed = await survey(context);
  const { policy, inventory, now } = surveyed;
  const reached = (stage: number): void => context.progress?.('Making the report', stage, STAGES);
  reached(0);
  const measurement = measure(inventory);
  const today = plan(policy, inventory, now);
  reached(1);
  const { checks, findings } = await diagnose(context, {}, surveyed);
  reached(2);
  const projection = project(surveyed, today, { bytes: measurement.space.bytes, restBytes: measurement.restBytes });
  reached(STAGES);

  const rowOf = ({ session, verdict, rule, reason }: Decision): SessionRow => ({
    id: session.id,
    profile: session.profile,
    project: session.project ?? null,
    title: titles ? session.title : undefined,
    standing: session.standing,
    lastActive: session.lastActive,
    turns: session.turns,
    bytes: bytesOf(session),
    diskBytes: measurement.diskBytesOf(session),
    verdict,
    rule,
    reason,
  });
  return {
    time: now,
    summary: summaryOf(policy, measurement, today.decisions),
    hasTitles: titles,
    sessions: today.decisions.toSorted((a, b) => newestFirst(a.session, b.session)).map(rowOf),
    pastLimit: today.overLimit.length > 0 ? passingCommand(today, policy) : null,
    projection,
    checks: checks.length,
    findings,
    runs: recentRuns(context),
  };
}

function recentRuns({ places }: Context): RunSummary[] {
  const runs: RunSummary[] = [];
  for (const run of runsNewestFirst(places.stateDir)) if (runs.push(summariseRun(run)) === RECENT_RUNS) break;
  return runs;
}

function summariseRun({ run, time, command, actions, ended }: LoggedRun): RunSummary {
  const done = actions.filter(({ result }) => result?.outcome === 'done');
  const skipped = actions.filter(({ result }) => result?.outcome === 'skipped').length;
  return {
    run,
    time: Date.parse(time),
    command,
    done: [...groupBy(done, ({ action }) => action)].map(([action, group]) => ({
      action,
      count: group.length,
      bytes: sumBy(group, ({ bytes }) => bytes),
    })),
    skipped,
    failed: actions.filter(({ result }) => result).length - done.length - skipped,
    ended,
  };
}
