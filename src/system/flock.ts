// The kernel's `flock`, for which Node has no call. It goes with the process, so a crash leaves none behind.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { errorCode } from '../model/errors.js';
import { findProgram } from './programs.js';

/** On macOS, opening a file with this flag locks it. */
const O_EXLOCK = 0x20;
const LONGEST_WAIT = 10_000;
const PAUSE = 20;

/** Opens a file for reading and writing, and keeps it locked until it is closed. */
export function openLocked(path: string, flags = 0): number {
  for (const started = performance.now(); performance.now() - started < LONGEST_WAIT;) {
    const fd = tryToLock(path, constants.O_RDWR | constants.O_NONBLOCK | flags);
    if (fd !== undefined) return fd;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE);
  }
  throw new Error(`another program keeps ${path} locked`);
}

function tryToLock(path: string, flags: number): number | undefined {
  if (process.platform === 'darwin') {
    try {
      return openSync(path, flags | O_EXLOCK);
    } catch (error) {
      if (errorCode(error) === 'EAGAIN') return undefined;
      throw error;
    }
  }
  // A timer's PATH may lack the system's folders, and some systems have it only elsewhere.
  const flock = findProgram('flock', '/usr/bin:/bin') ?? 'flock';
  const fd = openSync(path, flags);
  // The lock belongs to the open file, which the program shares with us, so it outlasts the program.
  const { status, stderr, error } = spawnSync(flock, ['-n', '3'], { stdio: ['ignore', 'ignore', 'pipe', fd] });
  if (status === 0) return fd;
  closeSync(fd);
  if (status === 1 && stderr.length === 0) return undefined;
  throw new Error(`${path} cannot be locked: ${error?.message ?? stderr.toString().trim()}`);
}
