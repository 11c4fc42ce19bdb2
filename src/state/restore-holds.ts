// What was restored and when, so that the next night's run does not remove it again.
import { isRecord } from '../model/collections.js';
import { YEAR } from '../model/units.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { drawingOnReserve } from './full-disk-reserve.js';

export function timesIn(value: unknown): Record<string, number> {
  const entries = Object.entries(isRecord(value) ? value : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, number] => typeof entry[1] === 'number'));
}

export const HOLDS_FILE = 'holds.json';

export function holdsIn(record: Record<string, unknown> | undefined): Map<string, number> {
  return new Map(Object.entries(timesIn(record?.restored)));
}

/** `names` are session ids, and paths that no session owns. */
export function addHolds(stateDir: string, names: readonly string[], trashFor: number): void {
  if (names.length === 0) return;
  const now = Date.now();
  const path = `${stateDir}/${HOLDS_FILE}`;
  const holds = [...holdsIn(readRecordFile(path))].filter(([, time]) => time > now - trashFor - YEAR);
  const restored = Object.fromEntries([...holds, ...names.map((name) => [name, now] as const)]);
  drawingOnReserve(stateDir, () => writeRecordFile(path, { restored }));
}
