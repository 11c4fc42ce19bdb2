// Which threads are open, and how to keep Codex from opening one for a moment.
import { closeSync, readdirSync } from 'node:fs';
import { attempt, isDenied, isMissing, unlessMissing } from '../../model/errors.js';
import { isSessionId } from '../../model/ids.js';
import { openLocked } from '../../system/flock.js';
import { statusOf } from '../../system/trees.js';
import type { OpenSession } from '../agent.js';

const LOCKS = 'thread-writer-locks';

/**
 * A thread has a lock file while it is open. A killed Codex leaves it until the next one starts. It counts all the
 * same: trying the lock could make a resume fail, and the list of locks does not show those of a container.
 */
export function openThreads(roots: readonly string[]): OpenSession[] {
  return roots.flatMap((root) =>
    lockNamesIn(root).flatMap((name) => {
      const sessionId = name.replace(/\.lock$/, '');
      const status = isSessionId(sessionId) ? statusOf(`${root}/${LOCKS}/${name}`) : undefined;
      return status ? { sessionId, startedAt: status.mtimeMs } : [];
    }),
  );
}

/** A scan holds the sessions of a profile that is closed to us. Any other failure must not pass for "none is open". */
function lockNamesIn(root: string): string[] {
  try {
    return readdirSync(`${root}/${LOCKS}`);
  } catch (error) {
    if (isMissing(error) || (isDenied(error) && !canBeListed(root))) return [];
    throw error;
  }
}

const canBeListed = (root: string): boolean => attempt(() => readdirSync(root)) !== undefined;

/** Until the returned function is called, Codex waits before it opens, compresses or renames a rollout in `root`. */
export function keepStill(root: string): () => void {
  // Without the file, no Codex that heeds it has run there.
  const fd = unlessMissing(() => openLocked(`${root}/${LOCKS}/.coordination.lock`));
  return () => fd === undefined || closeSync(fd);
}
