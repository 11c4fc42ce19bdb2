import type { Schedule } from '../../model/policy.js';
import type { Timekeeping } from '../../model/stored/last-run.js';
import { HOUR } from '../../model/units.js';
import { nextRun } from '../../policy/cron.js';
import { readLastRun } from '../../state/last-run.js';
import type { Context } from '../context.js';

/** A clock that is set back by less than this is waited for, so that a small correction repeats no run. */
const CLOCK_SLACK = HOUR;

/** When something that was last tried at `attemptedAt` is next due; `now` or earlier if it is due. */
export function dueTime(schedule: Schedule, attemptedAt: number | null | undefined, now: number): number {
  const isKnown = typeof attemptedAt === 'number' && attemptedAt <= now + CLOCK_SLACK;
  return isKnown ? nextRun(schedule, attemptedAt) : now;
}

export function nextRuns(schedule: Schedule, after: number, amount: number): number[] {
  if (amount === 0) return [];
  const first = nextRun(schedule, after);
  return [first, ...nextRuns(schedule, first, amount - 1)];
}

export function timekeepingOf({ places, policy: { schedule } }: Context, now: number): Timekeeping {
  const lastRun = readLastRun(places.stateDir);
  const due = schedule && lastRun ? dueTime(schedule, lastRun.attemptedAt, now) : Infinity;
  return { lastRun, dueSince: due <= now ? due : undefined };
}
