// What `claude purge` and the SDK's `deleteSession` leave behind: two empty files for each transcript, named by hashes.
import { createHash } from 'node:crypto';
import { attempt } from '../../model/errors.js';
import { fileAt, listableNamesIn } from '../../system/trees.js';
import type { Deletions } from '../agent.js';

const TOMBSTONES = 'state/deleted-transcripts';

/** The client hashes the name in lower case. */
const nameFor = (transcript: string): string =>
  createHash('sha256').update(`${transcript.toLowerCase()}.jsonl`).digest('hex');
const madeAt = (path: string): number | undefined => attempt(() => fileAt(path))?.mtimeMs;

/** From the profile's root. */
export function tombstoneOf(folder: string, id: string): string {
  return `${TOMBSTONES}/${nameFor(`${folder}/${id}`)}`;
}

export function purgedAt(root: string, folder: string, id: string): number | undefined {
  return madeAt(`${root}/${tombstoneOf(folder, id)}`);
}

export function deletionsSince(root: string, time: number): Deletions | undefined {
  const folder = `${root}/${TOMBSTONES}`;
  const fresh = new Set(listableNamesIn(folder).filter((name) => (madeAt(`${folder}/${name}`) ?? 0) > time));
  if (fresh.size === 0) return undefined;
  return { has: (id, project) => fresh.has(nameFor(project === undefined ? id : `${project}/${id}`)) };
}
