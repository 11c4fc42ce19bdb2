// The audit log is a file for each run, so the newest run is quick to find however many there are.
import { fstatSync, readFileSync, readSync } from 'node:fs';
import { unlessMissing } from '../model/errors.js';
import type { AuditRecord, LoggedAction, LoggedRun, RunRecord } from '../model/stored/audit.js';
import { parseAs } from '../model/stored/checked-records.js';
import { withRegularFile } from '../system/open-files.js';
import { namesIn } from '../system/trees.js';

const HEAD_BYTES = 256 * 1024;
const END_LINE = '{"record":"end"}\n';

export function auditFile(stateDir: string, run: string): string {
  return `${stateDir}/audit/${run.padStart(6, '0')}.jsonl`;
}

/** Oldest first. */
export function runIds(stateDir: string): string[] {
  const numbers = namesIn(`${stateDir}/audit`).flatMap((name) => (/^\d+\.jsonl$/.test(name) ? parseInt(name, 10) : []));
  return numbers.sort((a, b) => a - b).map(String);
}

/** Undefined when not even its first line was written. A torn line is skipped: no action starts before its line is whole. */
export function readRun(stateDir: string, run: string): LoggedRun | undefined {
  const path = auditFile(stateDir, run);
  const actions = new Map<number, LoggedAction>();
  let header: RunRecord | undefined;
  let ended = false;
  const bytes = withRegularFile(path, (fd) => readFileSync(fd));
  for (let start = 0, end: number; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    const record = parseAs('auditLine', bytes.toString('utf8', start, end), path) as AuditRecord | undefined;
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

/** The runs that are under way or were cut short, newest first. Each run names those before it that still are. */
export function unfinishedRuns(stateDir: string): LoggedRun[] {
  const header = newestHeader(stateDir);
  return (header ? [header.run, ...header.unfinished] : []).flatMap((id) => {
    const run = unlessMissing(() => (hasEndLine(auditFile(stateDir, id)) ? undefined : readRun(stateDir, id)));
    return run && !run.ended ? run : [];
  });
}

export function newestHeader(stateDir: string): RunRecord | undefined {
  for (const id of runIds(stateDir).reverse()) {
    const header = headerOf(auditFile(stateDir, id));
    if (header) return header;
  }
  return undefined;
}

function headerOf(path: string): RunRecord | undefined {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const text = withRegularFile(path, (fd) => head.toString('utf8', 0, readSync(fd, head, 0, head.length, 0)));
  // A first line that met a full disk is written again.
  const records = text.split('\n', 2).map((line) => parseAs('auditLine', line, path));
  return records.find((record) => record?.record === 'run');
}

function hasEndLine(path: string): boolean {
  return withRegularFile(path, (fd) => {
    const tail = Buffer.alloc(END_LINE.length);
    readSync(fd, tail, 0, tail.length, Math.max(0, fstatSync(fd).size - tail.length));
    return tail.toString() === END_LINE;
  });
}
