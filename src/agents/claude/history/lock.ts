// The lock that Claude Code takes to append to `history.jsonl`: a folder beside the file.
import { mkdirSync, rmdirSync } from 'node:fs';
import { attempt, errorCode, unlessMissing } from '../../../model/errors.js';
import { PRIVATE_FOLDER } from '../../../system/durable-files.js';
import { fileAt } from '../../../system/trees.js';

/** A client holds the lock for one write. It has been seen to clear one that was left for longer than this. */
const STALE_AFTER = 15_000;
const LONGEST_WAIT = 45_000;
const PAUSE = 5;

export interface HistoryLock {
  /** Throws if somebody has cleared it as stale. */
  confirm(): void;
  release(): void;
}

function identityOf(path: string): string | undefined {
  const folder = fileAt(path);
  return folder && `${folder.ino} ${folder.mtimeMs}`;
}

/** `diskTime` is the mtime of a file just written there. A network disk's clock need not agree with ours. */
export function takeHistoryLock(path: string, diskTime: number): HistoryLock {
  const started = performance.now();
  const firstSeen = new Map<number, number>();
  while (!tryToMake(path)) {
    const waited = performance.now() - started;
    if (waited > LONGEST_WAIT) throw new Error(`another program keeps ${path}`);
    const madeAt = fileAt(path)?.mtimeMs;
    if (madeAt === undefined) continue;
    if (!firstSeen.has(madeAt)) firstSeen.set(madeAt, waited);
    // A lock that is dated in the future is as old as the wait for it.
    const age = Math.max(diskTime + waited - madeAt, waited - (firstSeen.get(madeAt) ?? 0));
    if (age > STALE_AFTER) unlessMissing(() => rmdirSync(path));
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE);
  }
  const ours = identityOf(path);
  return {
    confirm() {
      if (identityOf(path) !== ours) throw new Error(`another program took ${path}`);
    },
    // A lock that cannot be removed goes stale.
    release: () => void attempt(() => identityOf(path) === ours && rmdirSync(path)),
  };
}

function tryToMake(path: string): boolean {
  try {
    mkdirSync(path, PRIVATE_FOLDER);
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}
