import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { attempt, errorCode } from '../model/errors.js';

const ANSWER_TIME = 5000;

/** The fields of /proc/<pid>/stat from the third on. The second is a name, which may hold anything. */
function statFields(pid: number): string[] | undefined {
  const text = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  return text?.slice(text.lastIndexOf(')') + 2).split(' ');
}

/** Tells a process from a later one with its pid. Undefined where there is no /proc. */
export function startOf(pid: number): string | undefined {
  return statFields(pid)?.[19];
}

/** When the process started, on a system without /proc. */
export function startTimeOf(pid: number): number | undefined {
  const command = ['LC_ALL=C', 'TZ=UTC', 'ps', '-o', 'lstart=', '-p', String(pid)];
  const options = { encoding: 'utf8', stdio: 'pipe', timeout: ANSWER_TIME } as const;
  return parseStartTime(attempt(() => execFileSync('/usr/bin/env', command, options)));
}

/** Takes the form of `ps`, such as "Wed Sep 30 09:54:56 2026", in UTC. */
export function parseStartTime(text: unknown): number | undefined {
  const isDate = typeof text === 'string' && /^\s*\w{3} \w{3} +\d+ [\d:]{8} \d{4}\s*$/.test(text);
  return isDate ? Date.parse(`${text.trim()} UTC`) : undefined;
}

export function isRunning(pid: number, start: string | undefined): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  const fields = statFields(pid);
  return !fields || (fields[0] !== 'Z' && (start === undefined || start === fields[19]));
}
