// Takes lines out of `history.jsonl` while clients go on appending to it. Doing it twice changes nothing more.
import { closeSync, fstatSync, fsyncSync, linkSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { lockOf, parseHistoryLine } from './lines.js';
import { groupBy, memoize, unique } from '../../../model/collections.js';
import { attempt, unlessMissing } from '../../../model/errors.js';
import type { ForgetStep } from '../../../model/step.js';
import { PRIVATE_FILE, syncFolder } from '../../../system/durable-files.js';
import { copyOwnerAndMode } from '../../../system/file-modes.js';
import { identityOf } from '../../../system/inodes.js';
import { openRegularFile, using } from '../../../system/open-files.js';
import { isWholeLine, rawLinesOf } from '../../../system/raw-lines.js';
import { realPathOrThrow } from '../../../system/trees.js';
import { type HistoryLock, takeHistoryLock } from './lock.js';

/** `claude purge` replaces the file too. Each time that it gets in first, the edit starts again. */
const MOST_TRIES = 5;
const WRITE_SIZE = 256 * 1024;

type LineTest = (line: Buffer) => boolean;

const draftOf = (file: string): string => `${dirname(file)}/.sessionctl-${basename(file)}.new`;

/** With one rewrite of each file. */
export function forgetPrompts(forgets: readonly ForgetStep[]): Map<string, unknown> {
  const fileOf = memoize((path: string) => attempt(() => identityOf(path)) ?? path);
  const errors = new Map<string, unknown>();
  // Profiles may share one file, by a symbolic or a hard link.
  for (const steps of groupBy(forgets, ({ path }) => fileOf(path)).values()) {
    const names = unique(steps.map(({ path }) => path));
    try {
      rewrite(names, testFor(steps));
    } catch (error) {
      for (const name of names) errors.set(name, error);
    }
  }
  return errors;
}

function testFor(steps: readonly ForgetStep[]): LineTest {
  const limitsBy = (keysOf: (step: ForgetStep) => readonly string[]): Map<string, number> => {
    const limits = new Map<string, number>();
    for (const step of steps) {
      for (const key of keysOf(step)) limits.set(key, Math.max(limits.get(key) ?? -Infinity, step.until ?? Infinity));
    }
    return limits;
  };
  const [byId, byProject] = [limitsBy(({ ids }) => ids), limitsBy(({ projects }) => projects)];
  return (bytes) => {
    const line = parseHistoryLine(bytes);
    if (!line) return false;
    return line.time <= ((line.id === undefined ? byProject.get(line.project) : byId.get(line.id)) ?? -Infinity);
  };
}

function rewrite(names: readonly string[], goes: LineTest): void {
  const files = unique(names.map(realPathOrThrow));
  // A client that is given a link may lock beside either end of it.
  const locks = unique([...names, ...files].map(lockOf)).sort();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      if (tryToRewrite(files, locks, goes)) return;
    } finally {
      for (const file of files) rmSync(draftOf(file), { force: true });
    }
  }
  throw new Error('another program keeps replacing it');
}

/** `files` are hard links to one file. False when somebody else replaced it meanwhile. */
function tryToRewrite(files: readonly string[], lockPaths: readonly string[], goes: LineTest): boolean {
  const [file = '', ...twins] = files;
  const source = unlessMissing(() => openRegularFile(file));
  if (source === undefined) return true;
  const locks: HistoryLock[] = [];
  try {
    for (const each of files) rmSync(draftOf(each), { force: true });
    // To append, because a client may write to the same file once it has its name.
    return using(openSync(draftOf(file), 'ax', PRIVATE_FILE), (draft) => {
      // Most of the work is done before the lock is taken, so that no prompt waits for it.
      const copy = new FilteredCopy(source, draft, goes);
      copy.catchUp(false);
      copyOwnerAndMode(fstatSync(source), draftOf(file));
      for (const path of lockPaths) locks.push(takeHistoryLock(path, fstatSync(draft).ctimeMs));
      const isReplaced = files.some((each) => identityOf(each) !== identityOf(source));
      if (isReplaced || fstatSync(source).size < copy.position) return false;
      copy.catchUp(true);
      if (!copy.hasDropped) return true;
      for (const twin of twins) linkSync(draftOf(file), draftOf(twin));
      for (const lock of locks) lock.confirm();
      for (const each of files) renameSync(draftOf(each), each);
      // An older client takes no lock, and can append up to the instant of the rename.
      copy.catchUp(true);
      for (const folder of unique(files.map((each) => dirname(each)))) syncFolder(folder);
      return true;
    });
  } finally {
    for (const lock of locks) lock.release();
    closeSync(source);
  }
}

class FilteredCopy {
  /** How much of the source has been dealt with. */
  position = 0;
  hasDropped = false;

  constructor(
    private readonly source: number,
    private readonly target: number,
    private readonly goes: LineTest,
  ) {}

  /** Copies and syncs what the source has gained. A line without its end may still be growing, unless `toTheEnd`. */
  catchUp(toTheEnd: boolean): void {
    const start = this.position;
    let [kept, writtenAt]: [Buffer[], number] = [[], start];
    const flush = (): void => {
      if (kept.length > 0) writeFileSync(this.target, Buffer.concat(kept));
      [kept, writtenAt] = [[], this.position];
    };
    for (const line of rawLinesOf(this.source, start)) {
      if (!toTheEnd && !isWholeLine(line)) break;
      this.position += line.length;
      if (this.goes(line)) this.hasDropped = true;
      else kept.push(line);
      if (this.position - writtenAt >= WRITE_SIZE) flush();
    }
    flush();
    if (this.position > start) fsyncSync(this.target);
  }
}
