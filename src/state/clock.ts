// Time that a wrong clock made up must not count as time waited. So each run notes what the clock said.
import type { Clock } from '../model/stored/saved-state.js';
import { DAY, YEAR } from '../model/units.js';

/** Less can be a change of time zone on a machine whose clock keeps local time. */
const LEAST_SETBACK = 2 * DAY;

/** A leap is more than a year between two runs, or more than the clock was set back before. */
export function clockAt(now: number, before: Clock = { seenAt: now }): Clock {
  const { seenAt, setBack, jumpedFrom, jumpedAt } = before;
  if (now - seenAt > Math.min(YEAR, setBack ?? Infinity)) return { seenAt: now, jumpedFrom: seenAt, jumpedAt: now };
  return {
    seenAt: now,
    setBack: seenAt - now > LEAST_SETBACK ? (setBack ?? 0) + seenAt - now : setBack,
    ...(jumpedAt !== undefined && jumpedAt <= now && { jumpedFrom, jumpedAt }),
  };
}

/** A time from before the last leap, moved so that the leap is no time waited. */
export function withoutLeap(time: number, { jumpedAt = 0, jumpedFrom = jumpedAt }: Clock): number {
  return time < jumpedAt ? Math.min(jumpedAt, time + jumpedAt - jumpedFrom) : time;
}
