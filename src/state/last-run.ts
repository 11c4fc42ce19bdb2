import type { Timekeeping } from '../model/timekeeping.js';
import { readRecordFile } from './disk.js';

export function readLastRun(stateDir: string): Timekeeping['lastRun'] {
  const { time, exitCode, problem } = readRecordFile(`${stateDir}/last-run.json`) ?? {};
  if (typeof time !== 'number' || typeof exitCode !== 'number') return undefined;
  return { time, exitCode, problem: typeof problem === 'string' ? problem : undefined };
}
