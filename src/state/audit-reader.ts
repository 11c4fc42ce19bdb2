// The audit log is a file for each run, so the newest run is quick to find however many there are.
import { fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import type { AuditRecord, LoggedAction, LoggedRun, RunRecord } from '../model/audit.js';
import { parseRecordText } from '../model/records.js';
import { namesIn, using } from './disk.js';

export const END_LINE = '{"record":"end"}\n';

export function auditFile(stateDir: string, run: string): string {
  return `${stateDir}/audit/${run.padStart(6, '0')}.jsonl`;
}

/** Oldest first. */
export function runIds(stateDir: string): string[] {
  const numbers = namesIn(`${stateDir}/audit`).flatMap((name) => (/^\d+\.jsonl$/.test(name) ? parseInt(name, 10) : []));
  return numbers.sort((a, b) => a - b).map(String);
}

/** Undefined when not even its first line was written. A torn line is passed over: nothing was done on its strength. */
export function readRun(stateDir: string, run: string): LoggedRun | undefined {
  const path = auditFile(stateDir, run);
  const actions = new Map<number, LoggedAction>();
  let header: RunRecord | undefined;
  let ended = false;
  const bytes = readFileSync(path);
  for (let start = 0, end: number; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    const record = parseRecordText(bytes.toString('utf8', start, end), path) as AuditRecord | undefined;
    if (record?.record === 'run') header = record;
    else if (record?.record === 'intent') actions.set(record.number, { ...record, result: undefined });
    else if (record?.record === 'end') ended = true;
    else if (record?.record === 'outcome') Object.assign(actions.get(record.number) ?? {}, { result: record });
  }
  return header && { ...header, actions: [...actions.values()], ended };
}

export function* runsNewestFirst(stateDir: string): Generator<LoggedRun> {
  for (const id of runIds(stateDir).reverse()) {
    const run = readRun(stateDir, id);
    if (run) yield run;
  }
}

/** The run that is under way or was cut short. Only the newest can be, since each run first ends the one before it. */
export function unfinishedRun(stateDir: string): LoggedRun | undefined {
  const id = runIds(stateDir).at(-1);
  if (id === undefined) return undefined;
  const path = auditFile(stateDir, id);
  const hasEnded = using(openSync(path, 'r'), (fd) => {
    const sample = Buffer.alloc(4096);
    const head = sample.toString('utf8', 0, readSync(fd, sample, 0, sample.length, 0));
    parseRecordText(head.split('\n', 1)[0] ?? '', path);
    const read = readSync(fd, sample, 0, END_LINE.length, Math.max(0, fstatSync(fd).size - END_LINE.length));
    return sample.toString('utf8', 0, read) === END_LINE;
  });
  const run = hasEnded ? undefined : readRun(stateDir, id);
  return run?.ended ? undefined : run;
}
