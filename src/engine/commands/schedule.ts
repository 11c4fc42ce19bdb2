import { AGENTS } from '../../agents/index.js';
import { attempt } from '../../model/errors.js';
import type { ScheduleInstallOutput } from '../../model/outputs/schedule-install.js';
import type { SchedulePrintOutput } from '../../model/outputs/schedule-print.js';
import type { ScheduleStatusOutput, Timetable } from '../../model/outputs/schedule-status.js';
import type { ScheduleUninstallOutput } from '../../model/outputs/schedule-uninstall.js';
import type { Environment, Places } from '../../model/places.js';
import type { OverLimit } from '../../model/plan.js';
import type { Schedule } from '../../model/policy.js';
import type { SchedulerName } from '../../model/stored/last-run.js';
import { countedAmong, passingAdvice } from '../../model/wording/prune-limit.js';
import { spell } from '../../model/wording/text.js';
import { pathsInUse } from '../../model/wording/timer-access.js';
import { type Job, jobFor, TICK_MINUTES } from '../../schedule/job.js';
import { accessNotes } from '../../schedule/macos-access.js';
import { tryNotification } from '../../schedule/notify.js';
import { hostOf } from '../../schedule/scheduler.js';
import {
  faultsOf,
  findTimers,
  installTimer,
  pickScheduler,
  SCHEDULERS,
  uninstallTimers,
} from '../../schedule/timers.js';
import { dismissFailures, standingFailures } from '../../state/chores.js';
import { readLastRun } from '../../state/last-run.js';
import { apply } from './apply.js';
import { type Context, policyAt, programAt } from '../context.js';
import { nextRuns } from '../unattended/due-times.js';
import { packagedPath, PROGRAM } from '../shipped-files.js';
import { endOfError } from '../changing/run-end.js';
import { runLogIn } from '../changing/run-log.js';
import { agendaOf, requireSchedule } from '../unattended/agenda.js';

const RUNS_SHOWN = 3;

const iso = (time: number): string => new Date(time).toISOString();

function timetablesOf(context: Context, now: number): Pick<ScheduleStatusOutput, 'apply' | 'report' | 'waitingFor'> {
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

/** Reports on the timer's own policy, unless another is named. */
export async function scheduleStatus(places: Places, env: Environment, named?: string): Promise<ScheduleStatusOutput> {
  const now = Date.now();
  const timers = findTimers(await hostOf({ places, env }));
  const [timer] = timers;
  const installed = timer?.paths?.policy;
  const problems = timers.flatMap(faultsOf).map((fault) => spell(fault, programAt(named ?? installed, places)));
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

/** The timer runs this very node and program, on the policy of the context. */
function jobOf({ policy, places }: Context, env: Environment): Job {
  return jobFor(
    { node: process.execPath, program: packagedPath(PROGRAM), policy: requireSchedule(policy) },
    places,
    env,
    policy.agents.map((agent) => AGENTS[agent].client).flatMap((it) => (it.isRunByDeletions ? it.program : [])),
  );
}

export async function installSchedule(
  context: Context,
  env: Environment,
  named?: SchedulerName,
): Promise<ScheduleInstallOutput> {
  const job = jobOf(context, env);
  const host = await hostOf({ places: context.places, env });
  const scheduler = pickScheduler(named, host);
  const files = scheduler.render(job, host);
  // A policy that cannot run on this machine fails here, and not tonight.
  const { work, survey } = await apply(context, { dryRun: true });
  const overLimit = context.policy.schedule ? work.overLimit : [];
  const { apply: runs, report } = timetablesOf(context, Date.now());
  const fleeting = job.program.includes('/_npx/')
    ? ["This sessionctl is in npx's cache, which npm may clear. Install it for good, then install the timer again."]
    : [];
  const removed = installTimer(scheduler, job, host);
  return {
    scheduler: scheduler.name,
    files,
    removed,
    policy: job.policy,
    tickMinutes: TICK_MINUTES,
    apply: runs,
    report,
    overLimit,
    warnings: [
      ...overLimit.map((over) => limitWarning(over, spell(passingAdvice(work), context.policy.program))),
      ...fleeting,
      ...accessNotes(context, { scheduler: scheduler.name, node: job.node }, pathsInUse(survey.inventory)),
      ...tryNotification(context.places.os, env),
    ],
  };
}

function limitWarning(over: OverLimit, advice: string): string {
  return `The first run would stop at the safety limit (${over.limit}), with ${countedAmong(over)}. ${advice}`;
}

export async function uninstallSchedule(places: Places, env: Environment): Promise<ScheduleUninstallOutput> {
  const removed = uninstallTimers(await hostOf({ places, env }));
  dismissFailures(places.stateDir);
  return { removed };
}

/** What `installSchedule` would write. It needs no scheduler: the files may be for an image that is being built. */
export async function scheduleFiles(
  context: Context,
  env: Environment,
  named?: SchedulerName,
): Promise<SchedulePrintOutput> {
  const job = jobOf(context, env);
  const host = await hostOf({ places: context.places, env });
  const scheduler = pickScheduler(named, host, SCHEDULERS.cron);
  return { scheduler: scheduler.name, files: scheduler.render(job, host) };
}
