// Nothing is removed before it is logged, and a full disk has no room for the log. So some room is set aside.
import { randomBytes } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { attempt, isDiskFull } from '../model/errors.js';
import { writeDurably } from './disk.js';

const RESERVE_BYTES = 512 * 1024;

export function keepReserve(stateDir: string): void {
  const path = `${stateDir}/reserve`;
  if (existsSync(path)) return;
  attempt(() => {
    // Random, so that a file system that compresses still gives it room.
    writeDurably(`${path}.new`, randomBytes(RESERVE_BYTES));
    renameSync(`${path}.new`, path);
  });
  attempt(() => rmSync(`${path}.new`, { force: true }));
}

/** Tries again in the reserve's room when the disk is full. */
export function drawingOnReserve<T>(stateDir: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    rmSync(`${stateDir}/reserve`, { force: true });
    return write();
  }
}
