// Takes back an action that did not finish. It goes by what is on the disk, so it can itself be cut short and repeated.
import { readFileSync, renameSync } from 'node:fs';
import { fileAt } from '../inventory/trees.js';
import type { IntentRecord } from '../model/audit.js';
import { isSameInode } from '../model/files.js';
import { destinationOf, subjectOf } from '../model/step.js';
import { Conflict } from './conflict.js';
import { sha256 } from './intent.js';
import { changePeriod, writtenPeriod } from './period.js';
import { exists, isContainedIn, place, removeIfEmpty, removeTree } from './placing.js';
import type { Task } from './scratch.js';

/**
 * `started` are the tasks that may have been committed. Throws a `Conflict` when newer work is in the way, and then
 * leaves the earlier steps as they are.
 */
export function rollBack(started: readonly Task[]): void {
  // Until room was made for a step, what is at its destination is not its work.
  const stillTaken = new Set<string>();
  const mayHaveRun = started.filter((task) => {
    const destination = destinationOf(task.step);
    const hadRoom = destination === undefined || !stillTaken.has(destination);
    if (takesAway(task) && !(hadRoom && hasTakenAway(task))) stillTaken.add(subjectOf(task.step));
    return hadRoom;
  });
  mayHaveRun.reverse().forEach(revert);
}

export function clearDrafts(tasks: readonly Task[], intent: IntentRecord): void {
  for (const task of tasks) removeTree(task.draft);
  removeIfEmpty(intent.makes);
}

/** Only after the action is logged as done. */
export function clearDoomed(tasks: readonly Task[], intent: IntentRecord): void {
  for (const task of tasks) if (takesAway(task)) removeTree(task.doomed);
  removeIfEmpty(intent.vacates);
}

function takesAway({ step }: Task): boolean {
  return step.op === 'move' || step.op === 'drop' || step.op === 'erase';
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
      withdraw(step.to, draft, () => isContainedIn(step.to, step.from));
      break;
    case 'write':
      withdraw(step.path, draft, () => sha256(readFileSync(step.path)) === step.digest);
      break;
    case 'move':
      if (exists(doomed)) putBack(doomed, step.from);
      if (!exists(step.from) && exists(step.to)) place(step.to, step.from);
      withdraw(step.to, draft, () => isContainedIn(step.to, step.from));
      break;
    case 'drop':
    case 'erase':
      if (exists(doomed)) putBack(doomed, step.path);
      break;
    case 'period':
      if (writtenPeriod(step.path) === step.to) changePeriod({ ...step, from: step.to, to: step.from }, draft);
      break;
    case 'touch':
  }
}

/** By way of the hidden name, so that half a folder is never left under a real one. */
function withdraw(path: string, draft: string, isRedundant: () => boolean): void {
  if (!exists(path)) return;
  // A draft that still waits was never placed.
  if (exists(draft) && !areOneFile(draft, path)) return;
  if (!isRedundant()) throw new Conflict(`${path} holds work that is nowhere else`);
  removeTree(draft);
  renameSync(path, draft);
  removeTree(draft);
}

function putBack(doomed: string, path: string): void {
  if (areOneFile(doomed, path)) removeTree(doomed);
  else if (exists(path)) throw new Conflict(`${path} was made anew; what it held before is in ${doomed}`);
  else place(doomed, path);
}

function areOneFile(a: string, b: string): boolean {
  const [first, second] = [fileAt(a), fileAt(b)];
  return first !== undefined && second !== undefined && isSameInode(first, second);
}
