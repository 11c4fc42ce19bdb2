import { readdirSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { Store } from '../model/inventory.js';
import { isForeignName, isTranscript } from './layout.js';

const LOOKS_LIKE_SESSIONS = /\.(?:jsonl|ndjson|db|sqlite3?)(?:\.(?:gz|zst))?$/;

/** Files under `projects/` that look as if they held sessions, but are not named as the client is known to name them. */
export function unknownTranscriptsIn({ projects }: Store): string[] {
  const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];
  const isStranger = (name: string): boolean =>
    LOOKS_LIKE_SESSIONS.test(name) && !isForeignName(name) && !(isTranscript(name) && name.endsWith('.jsonl'));
  return namesIn(projects).flatMap((folder) =>
    LOOKS_LIKE_SESSIONS.test(folder)
      ? `${projects}/${folder}`
      : namesIn(`${projects}/${folder}`).flatMap((name) => (isStranger(name) ? `${projects}/${folder}/${name}` : [])),
  );
}
