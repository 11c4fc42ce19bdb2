// A note in the cache that says "nothing is due until then, unless one of these files changes".
// It lets a timer's tick end without loading the policy, a YAML parser or a cron library.
import { statSync, writeFileSync } from 'node:fs';
import { isRecord } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { recordText } from '../model/stored/records.js';
import { makeFolder, PRIVATE_FILE, readRecordFile } from '../system/durable-files.js';

export interface IdleNote {
  /** All else that the answer depends on, such as the choice of policy. */
  key: string;
  from: number;
  until: number;
  /** By path. */
  stamps: Record<string, string>;
  waitingFor: string[];
}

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
    writeFileSync(fileIn(cacheDir), recordText({ ...note }), { mode: PRIVATE_FILE });
  });
}

/** Undefined unless there is a note that still holds. */
export function readIdleNote(cacheDir: string, key: string, now: number): Pick<IdleNote, 'waitingFor'> | undefined {
  const note = attempt(() => readRecordFile(fileIn(cacheDir))) ?? {};
  const { from, until, stamps, waitingFor } = note;
  if (note.key !== key || typeof from !== 'number' || typeof until !== 'number' || now < from || now >= until)
    return undefined;
  if (!isRecord(stamps) || Object.entries(stamps).some(([path, stamp]) => stampOf(path) !== stamp)) return undefined;
  return Array.isArray(waitingFor) ? { waitingFor: waitingFor.map(String) } : undefined;
}
