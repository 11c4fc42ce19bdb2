// Which sessions a running client has open, by the registry that each client writes itself into.
import { readdirSync, readlinkSync } from 'node:fs';
import { isRecord, memoize } from '../../model/collections.js';
import { attempt, isDenied, unlessMissing } from '../../model/errors.js';
import { DAY } from '../../model/units.js';
import { isRunning, parseStartTime, startTimeOf } from '../../system/processes.js';
import { readSmallFile, statusOf } from '../../system/trees.js';
import type { OpenSession } from '../agent.js';
import { REGISTRY } from './names.js';

/** A correction of the clock may come between a client's start and its entry. */
const START_SLACK = 60_000;

export function runningClientsIn(profileRoots: readonly string[]): OpenSession[] {
  const clients: OpenSession[] = [];
  for (const root of profileRoots) {
    for (const name of unlessClosed(() => readdirSync(`${root}/${REGISTRY}`)) ?? []) {
      if (!name.endsWith('.json')) continue;
      const path = `${root}/${REGISTRY}/${name}`;
      const text = unlessClosed(() => (statusOf(path)?.isFile() ? readSmallFile(path) : undefined));
      const entry = attempt((): unknown => JSON.parse(String(text)));
      if (!isRecord(entry) || typeof entry.sessionId !== 'string' || !isAlive(entry, path)) continue;
      const registeredAt = typeof entry.startedAt === 'number' ? entry.startedAt : (statusOf(path)?.mtimeMs ?? 0);
      clients.push({ sessionId: entry.sessionId, startedAt: registeredAt - START_SLACK });
    }
  }
  return clients;
}

/** A scan holds the sessions of a profile that is closed to us. Any other failure must not pass for "nobody is running". */
function unlessClosed<T>(read: () => T): T | undefined {
  try {
    return unlessMissing(read);
  } catch (error) {
    if (isDenied(error)) return undefined;
    throw error;
  }
}

function isAlive({ pid, procStart, pidDomain }: Record<string, unknown>, path: string): boolean {
  if (typeof pid !== 'number') return false;
  const writtenAt = statusOf(path)?.mtimeMs ?? 0;
  if (isSameProcess(pid, procStart, writtenAt)) return true;
  // A client across a container's border cannot be seen from here, and a killed one leaves its entry.
  return isElsewhere(pidDomain) && Date.now() - writtenAt < DAY;
}

/** On Linux, `procStart` is a field of /proc. On macOS it is a date. */
function isSameProcess(pid: number, procStart: unknown, writtenAt: number): boolean {
  const claimed = process.platform === 'darwin' ? parseStartTime(procStart) : undefined;
  if (claimed === undefined) return isRunning(pid, typeof procStart === 'string' ? procStart : undefined);
  if (!isRunning(pid, undefined)) return false;
  // Only a process that began after the entry was written is surely another, whatever zone the date is in.
  return (startTimeFor(`${pid} ${writtenAt}`) ?? claimed) <= Math.max(claimed, writtenAt) + START_SLACK;
}

/** The registry is read before every action, and each answer takes a call of `ps`. */
const startTimeFor = memoize((entry: string) => startTimeOf(parseInt(entry, 10)));

function isElsewhere(pidDomain: unknown): boolean {
  if (pidDomain === 'darwin') return process.platform !== 'darwin';
  const namespace = attempt(() => readlinkSync('/proc/self/ns/pid'));
  return typeof pidDomain === 'string' && pidDomain.startsWith('linux:') && !pidDomain.endsWith(`:${namespace ?? ''}`);
}
