import type { Inventory } from '../model/inventory.js';
import type { Observations } from '../model/memory.js';
import { YEAR } from '../model/units.js';
import { readRecordFile, writeRecordFile } from './disk.js';
import { timesIn } from './holds.js';

const fileIn = (stateDir: string): string => `${stateDir}/observations.json`;

export function readObservations(stateDir: string, now: number): Observations {
  const record = readRecordFile(fileIn(stateDir)) ?? {};
  const { scannedAt, clockJumpedAt } = timesIn(record);
  // Time that a wrong clock made up must not count as time waited.
  const hasJumped = scannedAt !== undefined && now - scannedAt > YEAR;
  return {
    scannedAt,
    clockJumpedAt: hasJumped ? now : clockJumpedAt !== undefined && clockJumpedAt <= now ? clockJumpedAt : undefined,
    missingSince: hasJumped ? {} : timesIn(record.missingSince),
    offlineSince: timesIn(record.offlineSince),
    lastSeen: timesIn(record.lastSeen),
  };
}

export function saveObservations(
  stateDir: string,
  before: Observations,
  { sessions, profiles, vault }: Inventory,
  now: number,
): void {
  const since = (keys: readonly string[], known: Record<string, number>, first: number): Record<string, number> =>
    Object.fromEntries(keys.map((key) => [key, known[key] ?? first]));
  const missing = sessions.flatMap(({ directory, project }) => (directory === 'deleted' ? (project ?? []) : []));
  const offline = profiles.flatMap(({ availability, path }) => (availability === 'offline' ? path : []));
  const away = sessions.flatMap(({ standing, key }) => (standing === 'present' ? [] : key));
  const after: Observations = {
    scannedAt: now,
    clockJumpedAt: before.clockJumpedAt,
    missingSince: since(missing, before.missingSince, now),
    offlineSince: since(vault.online ? offline : [...offline, vault.root], before.offlineSince, now),
    lastSeen: since(away, before.lastSeen, before.scannedAt ?? now),
  };
  writeRecordFile(fileIn(stateDir), { ...after });
}
