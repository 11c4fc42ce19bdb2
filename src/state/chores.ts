// A scheduled run also reads the policy and writes the doctor's report. Each can fail apart from `apply`.
import { rmSync } from 'node:fs';
import { attempt, EXIT } from '../model/errors.js';
import type { Chore, Failure } from '../model/stored/last-run.js';
import { isTime, readLastRun, saveLastRun } from './last-run.js';
import { readRecordFile, writeRecordFile } from './record-files.js';

const CHORES = ['policy', 'report'] as const;
type ChoreName = (typeof CHORES)[number];

export const choreFile = (stateDir: string, name: ChoreName): string => `${stateDir}/scheduled-${name}.json`;

export function readChore(stateDir: string, name: ChoreName): Chore | undefined {
  const chore = attempt(() => readRecordFile('chore', choreFile(stateDir, name)));
  return chore && isTime(chore.time) ? chore : undefined;
}

export function saveChore(stateDir: string, name: ChoreName, chore: Chore): void {
  attempt(() => writeRecordFile(choreFile(stateDir, name), chore));
}

export function forgetChore(stateDir: string, name: ChoreName): void {
  attempt(() => rmSync(choreFile(stateDir, name)));
}

/** A run that a signal stopped is no failure: the next tick repeats it. */
export function standingFailures(stateDir: string): Failure[] {
  const run = attempt(() => readLastRun(stateDir));
  const ofRun: Failure[] =
    run?.unattended && run.exitCode !== EXIT.done && run.attemptedAt === run.time
      ? [{ what: 'run', time: run.time, problem: run.problem ?? `exit code ${run.exitCode}`, program: run.program }]
      : [];
  const ofChores = CHORES.flatMap((what): Failure[] => {
    const chore = readChore(stateDir, what);
    return chore?.problem === undefined
      ? []
      : [{ what, time: chore.time, problem: chore.problem, program: chore.program }];
  });
  return [...ofRun, ...ofChores];
}

/** For when the timer is removed, so that no tick will clear them. The doctor still sees how the last run ended. */
export function dismissFailures(stateDir: string): void {
  for (const { what } of standingFailures(stateDir)) {
    const run = what === 'run' ? readLastRun(stateDir) : undefined;
    if (run) saveLastRun(stateDir, { ...run, unattended: false });
    if (what !== 'run') forgetChore(stateDir, what);
  }
}
