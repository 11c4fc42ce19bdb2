// The three phases of a step: `draft` writes only hidden files, `verify` only reads, `commit` only renames.
import { lstatSync, lutimesSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode } from '../model/errors.js';
import { stampOf, treeBytes } from '../model/files.js';
import { type CopyStep, type DropStep, type MoveStep, subjectOf, takesAway } from '../model/step.js';
import { writeDurably } from '../system/durable-files.js';
import { exists, fileAt, statusOf } from '../system/trees.js';
import { Conflict } from './conflict.js';
import { copyFromPack, copyTree, tryHardLink } from './copying.js';
import { hasDigest, isContainedIn, wholeTreeAt } from './disk-checks.js';
import { changePeriod } from './edit-period.js';
import type { Task } from './hidden-names.js';
import type { OnBytes } from './meter.js';
import { draftNote, draftPackKeeping, sourceInAction, verifyUnpacked } from './pack-steps.js';
import { place, renameIfFree } from './safe-renames.js';
import { draftExport, draftSalvaged } from './write-content.js';

function stampAt(path: string): string | undefined {
  const tree = wholeTreeAt(path);
  return tree && stampOf(tree);
}

/** The stamp of what a step takes away, as it is before the step's other work. Undefined if it takes nothing. */
export function inspect({ step }: Task): string | undefined {
  if (!takesAway(step)) return undefined;
  const path = subjectOf(step);
  const tree = wholeTreeAt(path);
  if (!tree && step.op === 'move') throw new Conflict(`${path} is gone`);
  const stamp = tree && stampOf(tree);
  const hasGrown = step.op === 'drop' && step.was && tree && treeBytes(tree) !== step.was.size;
  if (hasGrown || ('stamp' in step && step.stamp !== undefined && step.stamp !== stamp))
    throw new Conflict(`${path} has changed`);
  return stamp;
}

/** A pack's draft is made before this, by `draftPack`. */
export function draft({ step, draft }: Task, tasks: readonly Task[], onBytes: OnBytes): void {
  if (step.op === 'write' && step.conversationOf) draftExport(step, step.conversationOf, draft);
  else if (step.op === 'write' && step.salvaged) draftSalvaged(step, step.salvaged, draft);
  else if (step.op === 'write') writeDurably(draft, step.text);
  else if (step.op === 'describe') draftNote(step, draft, tasks);
  else if (step.op === 'copy' && step.keeps) draftPackKeeping(step.from, step.keeps, draft, onBytes);
  else if (step.op === 'copy') draftCopy(step, draft, onBytes);
  else if (step.op === 'move' && lstatSync(step.from).dev !== lstatSync(dirname(step.to)).dev)
    copyTree(step.from, draft, { onBytes });
}

function draftCopy({ from, link, prefix }: CopyStep, draft: string, onBytes: OnBytes): void {
  const source = statusOf(from);
  if (!source) copyFromPack(from, draft, { prefix, onBytes });
  else if (!(link && source.isFile() && tryHardLink(from, draft))) copyTree(from, draft, { prefix, onBytes });
}

export function verify({ step }: Task, stamp: string | undefined, tasks: readonly Task[]): void {
  if (stamp === undefined) return;
  if (step.op === 'drop') verifyTwin(step, tasks);
  if (step.op === 'unpack') verifyUnpacked(step, tasks);
  const path = subjectOf(step);
  if ('digest' in step && step.digest !== undefined && !hasDigest(path, step.digest))
    throw new Conflict(`${path} has changed`);
  expectStamp(path, stamp);
}

function verifyTwin({ path, twin }: DropStep, tasks: readonly Task[]): void {
  const packed = sourceInAction(twin, tasks);
  if (packed === path || isContainedIn(path, packed ?? twin)) return;
  const why = fileAt(twin) ? `holds something that ${twin} does not` : `stays, since ${twin} is gone`;
  throw new Conflict(`${path} ${why}`);
}

export function commit(task: Task, stamp: string | undefined): void {
  const { step, draft, doomed } = task;
  switch (step.op) {
    case 'copy':
      place(draft, step.to);
      break;
    case 'write':
    case 'pack':
    case 'describe':
      place(draft, step.path);
      break;
    case 'move':
      commitMove(step, task, stamp);
      break;
    case 'drop':
    case 'erase':
    case 'unpack':
      if (stamp !== undefined) doom(step.path, doomed, stamp);
      break;
    case 'period':
      changePeriod(step, draft);
      break;
    case 'touch':
      touchTree(step.path);
      break;
    case 'forget':
  }
}

function commitMove({ from, to, into, was }: MoveStep, { draft, doomed }: Task, stamp: string | undefined): void {
  if (!exists(draft)) {
    try {
      (into === 'profile' ? place : renameIfFree)(from, to);
      // With `was`, the files are now in a profile, where a client may already write to them.
      if (!was) expectStamp(to, stamp, from);
      return;
    } catch (error) {
      // Two mounts of one device look alike until a rename is tried.
      if (errorCode(error) !== 'EXDEV' || exists(to)) throw error;
      copyTree(from, draft, {});
    }
  }
  place(draft, to);
  doom(from, doomed, stamp);
}

function doom(path: string, doomed: string, stamp: string | undefined): void {
  renameSync(path, doomed);
  expectStamp(doomed, stamp, path);
}

/** Checked again after a rename, since a client can write up to the instant of it. */
function expectStamp(path: string, stamp: string | undefined, knownAs = path): void {
  if (stampAt(path) !== stamp) throw new Conflict(`${knownAs} has changed`);
}

function touchTree(path: string): void {
  const tree = wholeTreeAt(path);
  const now = new Date();
  for (const each of [...(tree?.files.map((file) => file.path) ?? []), ...(tree?.folders ?? [])])
    lutimesSync(each, now, now);
}
