import { unique } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import { hasLostItsFolder, lossOf, projectsOf } from '../model/session.js';
import type { Observations, SeenNames } from '../model/stored/saved-state.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { clockJumpedAt, noteClock } from './clock.js';
import { timesIn } from './restore-holds.js';
import { seenNamesIn, textsIn } from './seen-names.js';

const fileIn = (stateDir: string): string => `${stateDir}/observations.json`;

export function readObservations(stateDir: string, now: number): Observations {
  const record = readRecordFile(fileIn(stateDir)) ?? {};
  const jumpedAt = clockJumpedAt(stateDir, now);
  const believed = (since: number): number => Math.min(now, Math.max(since, jumpedAt ?? since));
  const missing = Object.entries(timesIn(record.missingSince));
  return {
    scannedAt: timesIn(record).scannedAt,
    clockJumpedAt: jumpedAt,
    missingSince: Object.fromEntries(missing.map(([project, since]) => [project, believed(since)])),
    missed: textsIn(record.missed),
    offlineSince: timesIn(record.offlineSince),
    lastSeen: timesIn(record.lastSeen),
    vaults: timesIn(record.vaults),
    names: seenNamesIn(record.names),
  };
}

export function saveObservations(
  stateDir: string,
  before: Observations,
  { sessions, profiles, vault, exports, seenNames }: Inventory & { seenNames: () => SeenNames },
  now: number,
): void {
  const since = (keys: readonly string[], known: Record<string, number>, first: number): Record<string, number> =>
    Object.fromEntries(keys.map((key) => [key, known[key] ?? first]));
  const missing = sessions.flatMap((session) => (session.directory === 'deleted' ? projectsOf(session) : []));
  const offline = [
    ...profiles.flatMap(({ availability, path }) => (availability === 'offline' ? path : [])),
    ...(exports?.everyFolder().flatMap(({ online, path }) => (online ? [] : path)) ?? []),
  ];
  const away = sessions.flatMap(({ standing, key }) => (standing === 'present' ? [] : key));
  const after: Observations = {
    scannedAt: now,
    missingSince: since(missing, before.missingSince, now),
    missed: unique(sessions.filter(hasLostItsFolder).map(lossOf)),
    offlineSince: since(vault.online ? offline : [...offline, vault.root], before.offlineSince, now),
    lastSeen: since(away, before.lastSeen, before.scannedAt ?? now),
    vaults: { [vault.root]: now, ...before.vaults },
    names: seenNames(),
  };
  noteClock(stateDir, now);
  writeRecordFile(fileIn(stateDir), { ...after });
}
