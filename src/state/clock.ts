// Time that a wrong clock made up must not count as time waited. So each run notes what the clock said.
import { attempt } from '../model/errors.js';
import { YEAR } from '../model/units.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { timesIn } from './restore-holds.js';

/** When a run last found the clock more than a year past the run before it. */
export function clockJumpedAt(stateDir: string, now: number): number | undefined {
  const { seenAt = now, jumpedAt = Infinity } = timesIn(readRecordFile(`${stateDir}/clock.json`));
  if (now - seenAt > YEAR) return now;
  return jumpedAt <= now ? jumpedAt : undefined;
}

/** On a full disk the run must go on, since it may be the one that frees space. */
export function noteClock(stateDir: string, now: number): void {
  attempt(() => writeRecordFile(`${stateDir}/clock.json`, { seenAt: now, jumpedAt: clockJumpedAt(stateDir, now) }));
}
