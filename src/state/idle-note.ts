// A note in the cache that says "nothing is due until then, unless one of these files changes".
// It lets a timer's tick end without loading the policy, a YAML parser or a cron library.
import { statSync, writeFileSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { IdleNote } from '../model/stored/record-types.js';
import { recordText } from '../model/stored/records.js';
import { makeFolder, PRIVATE_FILE } from '../system/durable-files.js';
import { readRecordFile } from './record-files.js';

const fileIn = (cacheDir: string): string => `${cacheDir}/idle.json`;

function stampOf(path: string): string {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : '';
}

export function stampsOf(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, stampOf(path)]));
}

export function saveIdleNote(cacheDir: string, note: IdleNote): void {
  attempt(() => {
    makeFolder(cacheDir);
    writeFileSync(fileIn(cacheDir), recordText(note), { mode: PRIVATE_FILE });
  });
}

/** Undefined unless there is a note that still holds. */
export function readIdleNote(cacheDir: string, key: string, now: number): Pick<IdleNote, 'waitingFor'> | undefined {
  const note = attempt(() => readRecordFile('idleNote', fileIn(cacheDir)));
  if (note?.key !== key || now < note.from || now >= note.until) return undefined;
  return Object.entries(note.stamps).every(([path, stamp]) => stampOf(path) === stamp) ? note : undefined;
}
