// What `claude purge` leaves behind.
import { createHash } from 'node:crypto';
import { attempt } from '../../model/errors.js';
import { fileAt } from '../../system/trees.js';

/** The file that it leaves for a transcript that it deleted, from the profile's root. */
export function tombstoneOf(folder: string, id: string): string {
  return `state/deleted-transcripts/${createHash('sha256').update(`${folder}/${id}.jsonl`).digest('hex')}`;
}

export function purgedAt(root: string, folder: string, id: string): number | undefined {
  return attempt(() => fileAt(`${root}/${tombstoneOf(folder, id)}`))?.mtimeMs;
}
