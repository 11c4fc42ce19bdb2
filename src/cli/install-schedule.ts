import { apply } from '../engine/apply.js';
import type { Context } from '../engine/context.js';
import { passingAdvice } from '../model/limit-words.js';
import type { ScheduleInstallOutput } from '../model/outputs/schedule-install.js';
import type { OverLimit } from '../model/plan.js';
import type { SchedulerName } from '../model/timekeeping.js';
import { foldersOf } from '../model/timer-access.js';
import { count } from '../model/units.js';
import { accessNotes } from '../schedule/access.js';
import { requireSchedule } from '../schedule/agenda.js';
import { type Job, jobFor, TICK_MINUTES } from '../schedule/job.js';
import { tryNotification } from '../schedule/notify.js';
import { hostOf } from '../schedule/scheduler.js';
import { timetablesOf } from '../schedule/status.js';
import { installTimer, pickScheduler } from '../schedule/timers.js';
import type { Cli } from './cli.js';
import { packagedPath, PROGRAM } from './packaged.js';

/** This very node and program, on the policy of the context. */
export function jobOf(cli: Cli, { policy }: Context): Job {
  requireSchedule(policy);
  return jobFor({ node: process.execPath, program: packagedPath(PROGRAM), policy: policy.file }, cli.places, cli.env);
}

/** Prints nothing: `installLines` puts the result into words. */
export async function installSchedule(cli: Cli, named?: SchedulerName): Promise<ScheduleInstallOutput> {
  const context = cli.context();
  const job = jobOf(cli, context);
  const host = await hostOf(cli);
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
      ...overLimit.map((over) => limitWarning(over, passingAdvice(work, context.policy))),
      ...fleeting,
      ...accessNotes(context, { scheduler: scheduler.name, node: job.node }, foldersOf(survey.inventory)),
      ...tryNotification(cli.places.os, cli.env),
    ],
  };
}

function limitWarning({ prunes, sessions, limit }: OverLimit, advice: string): string {
  return `The first run would stop at the safety limit (${limit}), with ${count(prunes, 'prune')} among ${count(sessions, 'session')}. ${advice}`;
}
