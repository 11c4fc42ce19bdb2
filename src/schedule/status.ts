import { type Context, policyAt } from '../engine/context.js';
import { endOfError } from '../engine/run-end.js';
import { nextRuns } from '../engine/timekeeping.js';
import { attempt } from '../model/errors.js';
import type { ScheduleStatusOutput, Timetable } from '../model/outputs/schedule-status.js';
import type { Schedule } from '../model/policy.js';
import { standingFailures } from '../state/chores.js';
import { readLastRun } from '../state/last-run.js';
import { accessNotes } from './access.js';
import { agendaOf, requireSchedule } from './agenda.js';
import { runLogIn } from './run-log.js';
import type { Host } from './scheduler.js';
import { faultsOf, findTimers } from './timers.js';

const RUNS_SHOWN = 3;

const iso = (time: number): string => new Date(time).toISOString();

export function timetablesOf(
  context: Context,
  now: number,
): Pick<ScheduleStatusOutput, 'apply' | 'report' | 'waitingFor'> {
  const { applyAt, reportAt, waitingFor } = agendaOf(context, now);
  const timetable = (schedule: Schedule | undefined, dueAt: number): Timetable | null =>
    schedule
      ? {
          cron: schedule.cron,
          timezone: schedule.timezone ?? null,
          due: dueAt <= now,
          next: nextRuns(schedule, now, RUNS_SHOWN).map(iso),
        }
      : null;
  const { schedule, doctor } = context.policy;
  return { apply: timetable(schedule, applyAt), report: timetable(doctor.report?.schedule, reportAt), waitingFor };
}

/** Is about the timer's own policy, unless another is named. */
export function statusOf(host: Host, named: string | undefined, now: number): ScheduleStatusOutput {
  const { places } = host;
  const timers = findTimers(host);
  const [timer] = timers;
  const installed = timer?.paths?.policy;
  const problems = timers.flatMap(faultsOf);
  if (named !== undefined && installed !== undefined && named !== installed)
    problems.push(`The timer runs another policy: ${installed}`);

  let file = named ?? installed;
  let timetables: ReturnType<typeof timetablesOf> = { apply: null, report: null, waitingFor: [] };
  let notes: string[] = [];
  try {
    const policy = policyAt(file, places);
    file = policy.file;
    if (timer) requireSchedule(policy);
    timetables = timetablesOf({ places, policy }, now);
    if (timer?.paths)
      notes = accessNotes({ places, policy }, { scheduler: timer.scheduler.name, node: timer.paths.node });
  } catch (error) {
    problems.push(`No run can start: ${endOfError(error).problem}`);
  }

  const last = attempt(() => readLastRun(places.stateDir));
  return {
    timer: timer
      ? {
          scheduler: timer.scheduler.name,
          active: timer.active,
          node: timer.paths?.node ?? null,
          program: timer.paths?.program ?? null,
        }
      : null,
    policy: file ?? null,
    ...timetables,
    lastRun: last
      ? { time: iso(last.time), exitCode: last.exitCode, problem: last.problem ?? null, unattended: last.unattended }
      : null,
    runLog: runLogIn(places.stateDir),
    problems,
    notes,
    healthy: problems.length + standingFailures(places.stateDir).length === 0,
  };
}
