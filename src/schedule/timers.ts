// The one timer that a user has, whichever scheduler holds it.
import { existsSync } from 'node:fs';
import { attempt, EXIT, UserError } from '../model/errors.js';
import type { SchedulerName } from '../model/stored/last-run.js';
import { quoted, text, type Text } from '../model/wording/text.js';
import { crontab } from './crontab.js';
import { type Job, type JobPaths, pathsIn } from './job.js';
import { launchd } from './launchd.js';
import type { Host, Scheduler } from './scheduler.js';
import { systemd } from './systemd.js';

/** In order of preference. */
export const SCHEDULERS: Record<SchedulerName, Scheduler> = { launchd, systemd, cron: crontab };

export interface Timer {
  scheduler: Scheduler;
  active: boolean;
  paths: JobPaths | undefined;
}

/** A crontab that the user may not read is taken to have no timer. */
export function findTimers(host: Host): Timer[] {
  return Object.values(SCHEDULERS).flatMap((scheduler) => {
    const entry = attempt(() => scheduler.find(host));
    return entry ? { scheduler, active: entry.active, paths: pathsIn(entry.words) } : [];
  });
}

/** The named one, else the one in use, else the best that answers, else `fallback`. */
export function pickScheduler(named: SchedulerName | undefined, host: Host, fallback?: Scheduler): Scheduler {
  if (named !== undefined) return SCHEDULERS[named];
  const candidates = [...findTimers(host).map(({ scheduler }) => scheduler), ...Object.values(SCHEDULERS)];
  const scheduler = candidates.find((it) => it.isAvailable(host)) ?? fallback;
  if (scheduler) return scheduler;
  throw new UserError(
    text`no systemd user manager, launchd or crontab answers here: run ${quoted('daemon')} instead`,
    EXIT.failed,
  );
}

/** Returns the other schedulers that it was taken out of. */
export function installTimer(scheduler: Scheduler, job: Job, host: Host): SchedulerName[] {
  const earlier = findTimers(host).map((timer) => timer.scheduler);
  try {
    scheduler.install(job, host);
  } catch (error) {
    if (!earlier.includes(scheduler)) attempt(() => scheduler.find(host) && scheduler.uninstall(host));
    throw error;
  }
  return takeOutOf(
    earlier.filter((other) => other !== scheduler),
    host,
  );
}

export function uninstallTimers(host: Host): SchedulerName[] {
  const holders = findTimers(host).map(({ scheduler }) => scheduler);
  // Before saying that no timer is installed, ask again and let a scheduler that cannot be read throw.
  return takeOutOf(holders.length > 0 ? holders : Object.values(SCHEDULERS).filter((it) => it.find(host)), host);
}

function takeOutOf(schedulers: readonly Scheduler[], host: Host): SchedulerName[] {
  for (const scheduler of schedulers) scheduler.uninstall(host);
  return schedulers.map(({ name }) => name);
}

/** Why the timer will not start a run. */
export function faultsOf({ scheduler, active, paths }: Timer): Text[] {
  const missing = (['node', 'program', 'policy'] as const).flatMap((part) =>
    paths && !existsSync(paths[part]) ? `The timer's ${part}, ${paths[part]}, no longer exists.` : [],
  );
  return [
    ...(active ? [] : [`The timer is installed, but ${scheduler.name} is not running it.`]),
    ...(paths ? missing : ["The timer's command is not one that sessionctl wrote."]),
  ].map((fault) => text`${fault} Run ${quoted('schedule', 'install')} again.`);
}
