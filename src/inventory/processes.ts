import { readFileSync } from 'node:fs';
import { attempt, errorCode } from '../model/errors.js';

/** The fields of /proc/<pid>/stat from the third on. The second is a name, which may hold anything. */
function statFields(pid: number): string[] | undefined {
  const text = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  return text?.slice(text.lastIndexOf(')') + 2).split(' ');
}

/** Tells a process from a later one with its pid. Undefined where there is no /proc. */
export function startOf(pid: number): string | undefined {
  return statFields(pid)?.[19];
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
