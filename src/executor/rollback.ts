// Takes back an action that did not finish. It goes by what is on the disk, so it can itself be cut short and repeated.
import { renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { errorCode } from '../model/errors.js';
import { treeBytes } from '../model/files.js';
import { type CopyStep, destinationOf, type MoveStep, subjectOf, takesAway } from '../model/step.js';
import type { IntentRecord } from '../model/stored/audit.js';
import { makeFolder } from '../system/durable-files.js';
import { exists, fileAt } from '../system/trees.js';
import { Conflict } from './conflict.js';
import { areOneFile, hasDigest, isContainedIn, refuseLinks, wholeTreeAt } from './disk-checks.js';
import { changePeriod, writtenPeriod } from './edit-period.js';
import type { Task } from './hidden-names.js';
import { foldersChangedBy } from './intent.js';
import { fileOnlyIn } from './pack-steps.js';
import { removeIfEmpty, removeTree } from './removing.js';
import { place } from './safe-renames.js';

/** A FAT disk keeps an mtime to two seconds. */
const MTIME_SLACK = 2000;

/**
 * Reverts the first `started` tasks, and leaves no hidden file. If newer work is in the way, it returns why, and keeps
 * the earlier steps' files, which that work may need. Throws when the disk fails.
 */
export function rollBack(intent: IntentRecord, tasks: readonly Task[], started = tasks.length): string | undefined {
  const obstacles: string[] = [];
  for (const task of mayHaveRun(tasks.slice(0, started)).reverse()) {
    const { step } = task;
    if (obstacles.length > 0 && !(step.op === 'move' && step.into === 'trash')) continue;
    try {
      revert(task);
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      obstacles.push(error.message);
    }
  }
  for (const task of tasks) {
    if (exists(task.doomed)) obstacles.push(...discardOrKeepBeside(task));
    removeTree(task.draft);
  }
  removeIfEmpty(intent.makes);
  return obstacles.length > 0 ? obstacles.join('; ') : undefined;
}

/** Only after the action is logged as done. Returns the folders that it changed. */
export function clearDoomed(intent: IntentRecord, tasks: readonly Task[]): string[] {
  const doomed = tasks.map((task) => task.doomed).filter(exists);
  doomed.forEach(removeTree);
  removeIfEmpty(intent.vacates);
  return doomed.map((path) => dirname(path));
}

/** A step cannot have run while the file that an earlier step was to clear from its destination is still there. */
function mayHaveRun(tasks: readonly Task[]): Task[] {
  const stillTaken = new Set<string | undefined>();
  return tasks.filter((task) => {
    const hadRoom = !stillTaken.has(destinationOf(task.step));
    if (takesAway(task.step) && !(hadRoom && hasTakenAway(task))) stillTaken.add(subjectOf(task.step));
    return hadRoom;
  });
}

function hasTakenAway({ step, doomed }: Task): boolean {
  const subject = subjectOf(step);
  if (!exists(subject)) return true;
  if (exists(doomed)) return !areOneFile(doomed, subject);
  // Half-way through a move, the same bytes are in both places.
  return step.op === 'move' && exists(step.to) && !(isContainedIn(step.to, subject) && isContainedIn(subject, step.to));
}

function revert(task: Task): void {
  const { step, draft, doomed } = task;
  switch (step.op) {
    case 'copy':
      withdraw(step.to, draft, (path) => isStillInSource(path, step));
      break;
    case 'write':
      withdraw(step.path, draft, (path) => hasDigest(path, step.digest));
      break;
    case 'pack':
      withdraw(step.path, draft, (path) => fileOnlyIn(path, step.trees) === undefined);
      break;
    case 'describe':
      withdraw(step.path, draft, () => true);
      break;
    case 'move':
      if (hasBeenUsed(step) && (exists(doomed) || !exists(draft))) throw new Conflict(`${step.to} has been used since`);
      if (exists(doomed)) putBack(doomed, step.from);
      if (!exists(step.from) && exists(step.to)) moveBack(step);
      withdraw(step.to, draft, (path) => isContainedIn(path, step.from));
      break;
    case 'drop':
    case 'erase':
    case 'unpack':
      if (exists(doomed)) putBack(doomed, step.path);
      break;
    case 'period':
      if (writtenPeriod(step.path) === step.to) changePeriod({ ...step, from: step.to, to: step.from }, draft);
      break;
    case 'touch':
    case 'forget':
  }
}

function isStillInSource(path: string, { from, keeps, sizeOfTemporary = Infinity }: CopyStep): boolean {
  // A pack with a new index has other bytes than its source, and no client writes to it.
  if (keeps) return exists(from);
  return (fileAt(path)?.size ?? 0) <= sizeOfTemporary && isContainedIn(path, from);
}

/** A restored session that was worked on since must not go back into the trash, where it may expire at once. */
function hasBeenUsed({ to, was }: MoveStep): boolean {
  const tree = was && wholeTreeAt(to);
  if (!was || !tree) return false;
  return treeBytes(tree) !== was.bytes || Math.abs(tree.changedAt - (was.changedAt ?? tree.changedAt)) > MTIME_SLACK;
}

function moveBack(step: MoveStep): void {
  // A new link could lead to somebody else's file. Only sessionctl writes to the trash, so a file there is ours.
  if (step.into !== 'trash') refuseLinks(foldersChangedBy([step]));
  if (step.was && !exists(dirname(step.from))) throw new Conflict(`${dirname(step.from)} is gone`);
  makeFolder(dirname(step.from));
  try {
    place(step.to, step.from);
  } catch (error) {
    throw errorCode(error) === 'EXDEV' ? new Conflict(`${step.from} is gone, and ${step.to} stays`) : error;
  }
}

/** Renames to the hidden name first, so that a half-deleted folder never has a real name. */
function withdraw(path: string, draft: string, isRedundant: (path: string) => boolean): void {
  if (!exists(path)) return;
  // A draft that still waits was never placed.
  if (exists(draft) && !areOneFile(draft, path)) return;
  refuseLinks([dirname(path)]);
  if (isRedundant(path)) {
    removeTree(draft);
    renameSync(path, draft);
    // A client can write up to the instant of the rename.
    if (isRedundant(draft)) {
      removeTree(draft);
      return;
    }
    place(draft, path);
  }
  throw new Conflict(`${path} holds work that is nowhere else`);
}

function putBack(doomed: string, path: string): void {
  if (areOneFile(doomed, path)) removeTree(doomed);
  else if (exists(path)) throw new Conflict(`${path} was made anew`);
  else place(doomed, path);
}

/** For a hidden file that could not be put back. It is deleted only if its bytes are elsewhere. */
function discardOrKeepBeside({ step, doomed }: Task): string[] {
  const path = subjectOf(step);
  const twin = step.op === 'drop' ? step.twin : destinationOf(step);
  const canBeWrittenAgain = step.op === 'erase' && (step.text ?? step.describes) !== undefined;
  if (canBeWrittenAgain || isContainedIn(doomed, path) || (twin !== undefined && isContainedIn(doomed, twin))) {
    removeTree(doomed);
    return [];
  }
  // A session owns what is named `<id>.*`, and the built-in cleanup spares it.
  const kept = exists(path) ? path + basename(doomed).replace(/^\.sessionctl(.*)\.old$/, '.kept$1') : path;
  renameSync(doomed, kept);
  return kept === path ? [] : [`what ${path} held before is in ${kept}`];
}
