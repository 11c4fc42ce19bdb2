// What is checked on the disk, never in the cache, just before an action changes anything.
import type { Fork } from '../agents/agent.js';
import { AGENTS, openSessionsIn, readerOf } from '../agents/index.js';
import { forgetTranscripts } from '../inventory/cached-facts.js';
import { digestOf } from '../agents/reading.js';
import { weakMemoize } from '../model/collections.js';
import { unlessMissing } from '../model/errors.js';
import { idStart } from '../model/ids.js';
import type { Profile } from '../model/inventory.js';
import type { Guard } from '../model/step.js';
import { exists, fileAt } from '../system/trees.js';
import { Conflict } from './conflict.js';
import { containment } from './disk-checks.js';

export interface GuardContext {
  /** Those that are online. */
  profiles: readonly Profile[];
  cacheDir: string;
}

export function checkGuard(guard: Guard, context: GuardContext): void {
  const objection = objectionTo(guard, context);
  if (objection !== undefined) throw new Conflict(objection);
}

function objectionTo(guard: Guard, { profiles, cacheDir }: GuardContext): string | undefined {
  switch (guard.check) {
    case 'exists':
      return exists(guard.path) ? undefined : `${guard.path} is gone`;
    case 'idle': {
      const running = openSessionsIn(profiles).map(({ sessionId }) => sessionId);
      // A job's folder has only the start of an id.
      return guard.ids.some((id) => running.some((other) => other.startsWith(id)))
        ? 'a running client has the session open'
        : undefined;
    }
    case 'holds': {
      const file = fileAt(guard.of);
      return file && containment(guard.holder, file) ? undefined : `${guard.holder} does not hold all of ${guard.of}`;
    }
    case 'facts': {
      const reading = unlessMissing(() => readerOf(guard.path).read(guard.path));
      if (reading && digestOf(reading) === guard.digest) return undefined;
      forgetTranscripts([guard.path], cacheDir);
      return `${guard.path} has changed`;
    }
    case 'unforked': {
      const profile = profiles.find(({ name }) => name === guard.profile);
      const isNew = ({ part, base }: Fork): boolean =>
        guard.parts.includes(base) && !guard.parts.includes(part) && !guard.knownForks.includes(part);
      return profile && forkWatchOf(profile)?.().some(isNew) ? 'a new fork needs it' : undefined;
    }
    case 'sessionless': {
      const ids = idsWithTranscripts(profiles);
      const found = guard.ids.find((id) => ids.has(id));
      return found === undefined ? undefined : `the session ${found} exists`;
    }
  }
}

const forkWatchOf = weakMemoize(({ agent, store }: Profile) => AGENTS[agent].files.watchForks?.(store));

/** Each in full and by its first 8 characters. */
function idsWithTranscripts(profiles: readonly Profile[]): Set<string> {
  const ids = profiles.flatMap(({ agent, store }) => AGENTS[agent].files.idsIn(store));
  return new Set([...ids, ...ids.map(idStart)]);
}
