// Token counts of the sessions that a usage reporter cannot read, kept in the cache in a profile's layout.
// A file of records has the mtime of its transcript, which is all that tells whether it is current.
import { mkdirSync, renameSync, rmdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { readerOf } from '../../agents/index.js';
import { attempt, errorMessage } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { idNamedBy } from '../../model/ids.js';
import { folderOf } from '../../model/paths.js';
import { PROJECTS } from '../../model/slots.js';
import { listableEntriesIn, statusOf } from '../../system/trees.js';

export interface UsageJob {
  transcript: FileInfo;
  /** Where its records go. */
  path: string;
}

/** It has a folder for each profile. */
export const usageFolderIn = (cacheDir: string): string => `${cacheDir}/usage`;

export function isCurrent({ transcript, path }: UsageJob): boolean {
  return Math.abs((statusOf(path)?.mtimeMs ?? Infinity) - transcript.mtimeMs) < 1;
}

/** Returns the problem, if there is one. An earlier file then stays. */
export function writeUsage({ transcript, path }: UsageJob): string | undefined {
  const draft = `${path}.${process.pid}`;
  try {
    const records = [...(readerOf(transcript.path).usageIn?.(transcript.path) ?? [])];
    mkdirSync(folderOf(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, records.join(''), { mode: 0o600 });
    utimesSync(draft, transcript.mtimeMs / 1000, transcript.mtimeMs / 1000);
    renameSync(draft, path);
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

/** Removes the files below `folder` that are `isStale`, and the folders that this empties. */
export function dropUsage(folder: string, isStale: (path: string) => boolean): void {
  const entries = listableEntriesIn(folder);
  for (const entry of entries) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) dropUsage(path, isStale);
    else if (isStale(path)) rmSync(path, { force: true });
  }
  if (!folder.endsWith(`/${PROJECTS}`)) attempt(() => rmdirSync(folder));
}

/** For sessions that a run has changed or deleted. The records of those that are left are made again on demand. */
export function forgetUsage(cacheDir: string, ids: ReadonlySet<string>): void {
  const isTheirs = (path: string): boolean => path.split('/').some((name) => ids.has(idNamedBy(name) ?? ''));
  if (ids.size > 0) attempt(() => dropUsage(usageFolderIn(cacheDir), isTheirs));
}
