// Finds the rollouts of a store, by their names alone.
import { type Dirent, readdirSync } from 'node:fs';
import { isMissing } from '../../model/errors.js';
import { isForeignName } from '../../model/foreign-names.js';
import type { Store } from '../../model/inventory.js';
import { isLink } from '../../system/trees.js';
import { parseRolloutName } from './file-names.js';
import { FOLDER, ROLLOUT_FOLDERS } from './layout.js';

export interface RolloutFile {
  path: string;
  slot: string;
  thread: string;
  /** The id of this file, which is the thread's own unless a revert started it. */
  rollout: string;
  compressed: boolean;
}

export interface RolloutFiles {
  rollouts: RolloutFile[];
  /** Files that look as if they held a conversation, under a name that is not known. */
  unknown: string[];
  blindSpots: string[];
}

const LOOKS_LIKE_SESSIONS = /\.(?:jsonl?|ndjson|db|sqlite3?)(?:\.(?:gz|zst))?$/;

export function rolloutFilesIn(store: Store): RolloutFiles {
  const found: RolloutFiles = { rollouts: [], unknown: [], blindSpots: [] };
  const visit = (folder: string, slot: string): void => {
    for (const entry of entriesOf(folder, found.blindSpots)) {
      const [path, inner] = [`${folder}/${entry.name}`, `${slot}/${entry.name}`];
      const parsed = entry.name.startsWith('rollout-') ? parseRolloutName(entry.name) : undefined;
      if (parsed) found.rollouts.push({ path, slot: inner, ...parsed });
      else if (entry.name.endsWith('.icloud')) found.blindSpots.push(path);
      else if (isForeignName(entry.name)) continue;
      else if (entry.isDirectory() || entry.isSymbolicLink()) visit(path, inner);
      else if (LOOKS_LIKE_SESSIONS.test(entry.name)) found.unknown.push(path);
    }
  };
  for (const top of ROLLOUT_FOLDERS) visit(store.locate(`${top}/`, FOLDER).slice(0, -1), top);
  return found;
}

/** A link is never followed. Like a folder that cannot be listed, it is added to the `blindSpots`. */
export function entriesOf(folder: string, blindSpots: string[]): Dirent[] {
  try {
    if (!isLink(folder)) return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (isMissing(error)) return [];
  }
  blindSpots.push(folder);
  return [];
}
