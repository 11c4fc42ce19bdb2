// Which sessions a running client has open, by the registry that each client writes itself into.
import { readdirSync, readlinkSync } from 'node:fs';
import { isRecord } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { DAY } from '../model/units.js';
import { isRunning } from './processes.js';
import { readSmallFile, statusOf } from './trees.js';

export function runningIdsIn(profileRoots: readonly string[]): Set<string> {
  const ids = new Set<string>();
  for (const root of profileRoots) {
    for (const name of attempt(() => readdirSync(`${root}/sessions`)) ?? []) {
      if (!name.endsWith('.json')) continue;
      const path = `${root}/sessions/${name}`;
      const entry = attempt((): unknown => JSON.parse(String(readSmallFile(path))));
      if (isRecord(entry) && typeof entry.sessionId === 'string' && isAlive(entry, path)) ids.add(entry.sessionId);
    }
  }
  return ids;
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
