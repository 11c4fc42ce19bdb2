// Takes lines out of a file that Codex appends to. A running Codex remembers the inode, so it is edited in place.
import { closeSync, constants, fstatSync, fsyncSync, ftruncateSync, writeSync } from 'node:fs';
import { unlessMissing } from '../../../model/errors.js';
import { openLocked } from '../../../system/flock.js';
import { using } from '../../../system/open-files.js';
import { isWholeLine, rawLinesOf } from '../../../system/raw-lines.js';
import { exists } from '../../../system/trees.js';
import { LF } from '../../json-lines.js';

type LineTest = (line: Buffer) => boolean;

/** Doing it twice changes nothing more. `lock` is the file that Codex locks, if that is not the file itself. */
export function removeLines(path: string, goes: LineTest, lock?: string): void {
  if (!exists(path)) return;
  const held = lock === undefined ? undefined : openLocked(lock, constants.O_CREAT);
  try {
    const file = unlessMissing(() => openLocked(path));
    if (file !== undefined) using(file, (fd) => rewrite(fd, goes));
  } finally {
    if (held !== undefined) closeSync(held);
  }
}

/** At no moment is a line that stays missing from the file. */
function rewrite(fd: number, goes: LineTest): void {
  const kept: Buffer[] = [];
  let start: number | undefined;
  let end = 0;
  for (const line of rawLinesOf(fd)) {
    // A line without its end may still be growing.
    if (!isWholeLine(line) && !goes(line)) break;
    if (goes(line) || isFiller(line)) start ??= end;
    else if (start !== undefined) kept.push(line);
    end += line.length;
  }
  if (start === undefined) return;
  // One write moves the later lines up and blanks the rest. Cutting the blank line off only tidies.
  const rest = Buffer.concat(kept);
  const blanked = Buffer.alloc(end - start, ' ');
  rest.copy(blanked);
  blanked[blanked.length - 1] = LF;
  for (let at = 0; at < blanked.length;) at += writeSync(fd, blanked, at, blanked.length - at, start + at);
  fsyncSync(fd);
  // An older Codex takes no lock, and may have appended meanwhile.
  if (fstatSync(fd).size === end) ftruncateSync(fd, start + rest.length);
  fsyncSync(fd);
}

const isFiller = (line: Buffer): boolean => line[0] === 0x20 && line.toString('latin1').trim() === '';
