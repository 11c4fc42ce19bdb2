// What is checked on the disk, never in the cache, just before an action changes anything.
import { readdirSync } from 'node:fs';
import { forgetTranscripts } from '../inventory/cached-facts.js';
import { ID_LENGTH } from '../inventory/claude/names.js';
import { runningIdsIn } from '../inventory/claude/running-clients.js';
import { readTranscript } from '../inventory/claude/transcript/reader.js';
import { digestOf } from '../inventory/claude/transcript/reading.js';
import { unlessMissing } from '../model/errors.js';
import type { Profile } from '../model/inventory.js';
import { shortId } from '../model/session.js';
import type { Guard } from '../model/step.js';
import { fileAt } from '../system/trees.js';
import { Conflict } from './conflict.js';
import { holding } from './disk-checks.js';
import { exists } from './safe-renames.js';

export interface Scene {
  /** Those that are online. */
  profiles: readonly Profile[];
  cacheDir: string;
}

export function checkGuard(guard: Guard, scene: Scene): void {
  const objection = objectionTo(guard, scene);
  if (objection !== undefined) throw new Conflict(objection);
}

function objectionTo(guard: Guard, { profiles, cacheDir }: Scene): string | undefined {
  switch (guard.check) {
    case 'exists':
      return exists(guard.path) ? undefined : `${guard.path} is gone`;
    case 'idle': {
      const running = [...runningIdsIn(profiles.map(({ store }) => store.root))];
      // A job's folder has only the start of an id.
      return guard.ids.some((id) => running.some((other) => other.startsWith(id)))
        ? 'a running client has the session open'
        : undefined;
    }
    case 'holds': {
      const file = fileAt(guard.of);
      return file && holding(guard.holder, file) ? undefined : `${guard.holder} does not hold all of ${guard.of}`;
    }
    case 'facts': {
      const reading = unlessMissing(() => readTranscript(guard.path));
      if (reading && digestOf(reading) === guard.digest) return undefined;
      forgetTranscripts([guard.path], cacheDir);
      return `${guard.path} has changed`;
    }
    case 'sessionless': {
      const ids = idsWithTranscripts(profiles);
      const found = guard.ids.find((id) => ids.has(id));
      return found === undefined ? undefined : `the session ${found} exists`;
    }
  }
}

/** Each in full and by its first 8 characters. */
function idsWithTranscripts(profiles: readonly Profile[]): Set<string> {
  const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];
  const names = profiles.flatMap(({ store }) =>
    namesIn(store.projects).flatMap((folder) => namesIn(`${store.projects}/${folder}`)),
  );
  return new Set(
    names.flatMap((name) => (name.slice(ID_LENGTH) === '.jsonl' ? [name.slice(0, ID_LENGTH), shortId(name)] : [])),
  );
}
