import type { Timekeeping } from '../model/timekeeping.js';
import { nextRun } from '../policy/cron.js';
import { readLastRun } from '../state/last-run.js';
import type { Context } from './context.js';

export function timekeepingOf({ places, policy: { schedule } }: Context, now: number): Timekeeping {
  const lastRun = readLastRun(places.stateDir);
  const due = schedule && lastRun ? nextRun(schedule, lastRun.time) : Infinity;
  return { lastRun, dueSince: due <= now ? due : undefined };
}
