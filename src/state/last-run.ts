import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { attempt, EXIT } from '../model/errors.js';
import type { LastRun } from '../model/stored/last-run.js';
import { PRIVATE_FILE, readRecordFile, writeRecordFile } from '../system/durable-files.js';

const recordIn = (stateDir: string): string => `${stateDir}/last-run.json`;
/** An empty file fits on a full disk, and its mtime keeps a run that failed there from being retried on every tick. */
const standInFor = (stateDir: string): string => `${stateDir}/last-run.unrecorded`;

export const lastRunFiles = (stateDir: string): string[] => [recordIn(stateDir), standInFor(stateDir)];

export function isTime(value: unknown): value is number {
  return typeof value === 'number' && !Number.isNaN(new Date(value).getTime());
}

export function readLastRun(stateDir: string): LastRun | undefined {
  const unrecorded = attempt(() => Math.round(statSync(standInFor(stateDir)).mtimeMs));
  const record: Record<string, unknown> | undefined =
    unrecorded === undefined
      ? readRecordFile(recordIn(stateDir))
      : { time: unrecorded, exitCode: EXIT.failed, unattended: true, problem: `${stateDir} could not be written` };
  const { time, exitCode, problem, unattended, attemptedAt, waitingFor, program } = record ?? {};
  if (!isTime(time) || typeof exitCode !== 'number') return undefined;
  return {
    time,
    exitCode,
    problem: typeof problem === 'string' ? problem : undefined,
    unattended: unattended === true,
    attemptedAt: attemptedAt === null || isTime(attemptedAt) ? attemptedAt : time,
    waitingFor: Array.isArray(waitingFor) ? waitingFor.filter((path) => typeof path === 'string') : [],
    program: typeof program === 'string' ? program : undefined,
  };
}

/** Never throws: the run's own outcome matters more than its record. */
export function saveLastRun(stateDir: string, run: LastRun): void {
  const standIn = standInFor(stateDir);
  try {
    writeRecordFile(recordIn(stateDir), { ...run });
    rmSync(standIn, { force: true });
  } catch {
    if (!run.unattended || run.attemptedAt !== run.time) return;
    attempt(() => {
      writeFileSync(standIn, '', { mode: PRIVATE_FILE });
      utimesSync(standIn, run.time / 1000, run.time / 1000);
    });
  }
}
