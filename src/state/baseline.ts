// One baseline for each policy file, so that a one-off policy does not displace the scheduled one's.
import { createHash } from 'node:crypto';
import { isRecord, listOf } from '../model/collections.js';
import type { Baseline } from '../model/stored/prune-limit-baseline.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { isTime } from './last-run.js';

export interface BaselineKey {
  policyFile: string;
  /** Identifies the rules and the program's version. A baseline made by other ones is ignored. */
  judgedBy: string;
}

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
const fileOf = (stateDir: string, policyFile: string): string => `${stateDir}/baselines/${digest(policyFile)}.json`;

export function readBaseline(stateDir: string, { policyFile, judgedBy }: BaselineKey): Baseline | undefined {
  const { time, judge, kept } = readRecordFile(fileOf(stateDir, policyFile)) ?? {};
  if (!isTime(time) || judge !== digest(judgedBy) || !isRecord(kept)) return undefined;
  const profiles = Object.entries(kept).map(([name, ids]) => [name, new Set(listOf(ids).map(String))] as const);
  return { time, kept: new Map(profiles) };
}

export function writeBaseline(stateDir: string, { policyFile, judgedBy }: BaselineKey, { time, kept }: Baseline): void {
  writeRecordFile(fileOf(stateDir, policyFile), {
    time,
    judge: digest(judgedBy),
    kept: Object.fromEntries([...kept].map(([profile, ids]) => [profile, [...ids]])),
  });
}
