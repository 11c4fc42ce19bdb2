import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { attempt, EXIT } from '../model/errors.js';
import type { LastRun } from '../model/stored/last-run.js';
import { PRIVATE_FILE } from '../system/durable-files.js';
import { readRecordFile, writeRecordFile } from './record-files.js';

const recordIn = (stateDir: string): string => `${stateDir}/last-run.json`;
/** An empty file fits on a full disk, and its mtime keeps a run that failed there from being retried on every tick. */
const standInFor = (stateDir: string): string => `${stateDir}/last-run.unrecorded`;

export const lastRunFiles = (stateDir: string): string[] => [recordIn(stateDir), standInFor(stateDir)];

/** JSON can hold a number that no date stands for. */
export const isTime = (time: number): boolean => !Number.isNaN(new Date(time).getTime());

export function readLastRun(stateDir: string): LastRun | undefined {
  const unrecorded = attempt(() => Math.round(statSync(standInFor(stateDir)).mtimeMs));
  const record =
    unrecorded === undefined
      ? readRecordFile('lastRun', recordIn(stateDir))
      : { time: unrecorded, exitCode: EXIT.failed, unattended: true, problem: `${stateDir} could not be written` };
  if (!record) return undefined;
  const run = { unattended: false, attemptedAt: record.time, waitingFor: [], ...record };
  return isTime(run.time) && isTime(run.attemptedAt ?? 0) ? run : undefined;
}

/** Never throws: the run's own outcome matters more than its record. */
export function saveLastRun(stateDir: string, run: LastRun): void {
  const standIn = standInFor(stateDir);
  try {
    writeRecordFile(recordIn(stateDir), run);
    rmSync(standIn, { force: true });
  } catch {
    if (!run.unattended || run.attemptedAt !== run.time) return;
    attempt(() => {
      writeFileSync(standIn, '', { mode: PRIVATE_FILE });
      utimesSync(standIn, run.time / 1000, run.time / 1000);
    });
  }
}
