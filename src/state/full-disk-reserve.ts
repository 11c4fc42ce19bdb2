// Nothing is removed before it is logged, and a full disk has no room for the log. So some room is set aside.
import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { attempt, isDiskFull } from '../model/errors.js';
import { PRIVATE_FILE } from '../system/durable-files.js';

const RESERVE_BYTES = 512 * 1024;
/** Left free, since on some file systems even a rename needs a block. */
const SLACK_BYTES = 32 * 1024;

/** Fills the reserve as far as there is room. False if the disk is too full for all of it. */
export function keepReserve(stateDir: string): boolean {
  const path = `${stateDir}/reserve`;
  const sizeNow = (): number => attempt(() => statSync(path).size) ?? 0;
  const size = sizeNow();
  try {
    // Random, so that a file system that compresses still gives it room.
    if (size < RESERVE_BYTES) appendFileSync(path, randomBytes(RESERVE_BYTES - size), { mode: PRIVATE_FILE });
    return true;
  } catch (error) {
    attempt(() => truncateSync(path, Math.max(size, sizeNow() - SLACK_BYTES)));
    return !isDiskFull(error);
  }
}

/** On a full disk: deletes the reserve, writes again, and refills the reserve before another program takes the space. */
export function drawingOnReserve<T>(stateDir: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
  }
  rmSync(`${stateDir}/reserve`, { force: true });
  try {
    return write();
  } finally {
    keepReserve(stateDir);
  }
}
