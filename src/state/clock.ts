// Time that a wrong clock made up must not count as time waited. So each run notes what the clock said.
import { attempt } from '../model/errors.js';
import { DAY, YEAR } from '../model/units.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { timesIn } from './restore-holds.js';

/** Less can be a change of time zone on a machine whose clock keeps local time. */
const LEAST_SETBACK = 2 * DAY;

export interface Clock {
  seenAt: number;
  /** How far the clock has gone back since its last leap. Putting it right is a leap of at least that much. */
  setBack?: number;
  /** The last leap ahead. */
  jumpedFrom?: number;
  jumpedAt?: number;
}

/** A leap is more than a year between two runs, or as much as the clock was set back before. */
export function readClock(stateDir: string, now: number): Clock {
  const { seenAt = now, setBack, jumpedFrom, jumpedAt } = timesIn(readRecordFile(`${stateDir}/clock.json`));
  if (now - seenAt > Math.min(YEAR, setBack ?? Infinity)) return { seenAt: now, jumpedFrom: seenAt, jumpedAt: now };
  return {
    seenAt: now,
    setBack: seenAt - now > LEAST_SETBACK ? (setBack ?? 0) + seenAt - now : setBack,
    ...(jumpedAt !== undefined && jumpedAt <= now && { jumpedFrom, jumpedAt }),
  };
}

/** A time from before the last leap, moved so that the leap is no time waited. */
export function withoutLeap(time: number, { jumpedFrom = -Infinity, jumpedAt = 0 }: Clock): number {
  return time <= jumpedFrom ? time + jumpedAt - jumpedFrom : time;
}

export const clockJumpedAt = (stateDir: string, now: number): number | undefined => readClock(stateDir, now).jumpedAt;

/** On a full disk the run must go on, since it may be the one that frees space. */
export function noteClock(stateDir: string, now: number): void {
  attempt(() => writeRecordFile(`${stateDir}/clock.json`, { ...readClock(stateDir, now) }));
}
