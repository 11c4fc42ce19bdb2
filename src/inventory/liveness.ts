// Which sessions a running client has open, by the registry that each client writes itself into.
import { readdirSync, readlinkSync } from 'node:fs';
import { isRecord } from '../model/collections.js';
import { attempt, isDenied, unlessMissing } from '../model/errors.js';
import { DAY } from '../model/units.js';
import { REGISTRY } from './layout.js';
import { isRunning } from './processes.js';
import { readSmallFile, statusOf } from './trees.js';

export function runningIdsIn(profileRoots: readonly string[]): Set<string> {
  const ids = new Set<string>();
  for (const root of profileRoots) {
    for (const name of unlessClosed(() => readdirSync(`${root}/${REGISTRY}`)) ?? []) {
      if (!name.endsWith('.json')) continue;
      const path = `${root}/${REGISTRY}/${name}`;
      const text = unlessClosed(() => (statusOf(path)?.isFile() ? readSmallFile(path) : undefined));
      const entry = attempt((): unknown => JSON.parse(String(text)));
      if (isRecord(entry) && typeof entry.sessionId === 'string' && isAlive(entry, path)) ids.add(entry.sessionId);
    }
  }
  return ids;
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
  if (isRunning(pid, typeof procStart === 'string' ? procStart : undefined)) return true;
  // A client in a container that shares the profile cannot be seen from here, and a killed one leaves its entry.
  const namespace = attempt(() => readlinkSync('/proc/self/ns/pid'));
  const isElsewhere =
    typeof pidDomain === 'string' && pidDomain.startsWith('linux:') && !pidDomain.endsWith(`:${namespace ?? ''}`);
  return isElsewhere && Date.now() - (statusOf(path)?.mtimeMs ?? 0) < DAY;
}
