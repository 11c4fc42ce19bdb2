// An action as it is logged and carried out.
import { createHash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { statusOf } from '../inventory/trees.js';
import type { IntentRecord, JournalStep, RunRecord } from '../model/audit.js';
import { unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { Action } from '../model/plan.js';
import { FORMAT } from '../model/records.js';
import { destinationOf } from '../model/step.js';
import { MANIFEST_FILE, type TrashedPath, trashFolderName, type TrashManifest } from '../model/trash.js';

/** Leaves room for a number within the 255 bytes of a name. */
const LONGEST_STORED_NAME = 60;

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function intentOf(action: Action, number: number, run: RunRecord, trashRoot: string): IntentRecord {
  const { type, rule, reason, session = null, profile, to, bytes, effect, undoes } = action;
  const time = new Date().toISOString();
  const entry = `${trashRoot}/${trashFolderName(run.time, run.token)}/${String(number).padStart(6, '0')}`;
  const paths: TrashedPath[] = [];
  const planned = action.steps.map((step): JournalStep => {
    if (step.op !== 'trash') return step;
    const stored = `${paths.length + 1}-${Array.from(basename(step.path)).slice(-LONGEST_STORED_NAME).join('')}`;
    paths.push({ from: step.path, stored });
    return { op: 'move', from: step.path, to: `${entry}/${stored}`, stamp: step.stamp };
  });
  if (paths.length > 0) {
    const manifest: TrashManifest = { format: FORMAT, run: run.run, time, action: type, rule, session, bytes, paths };
    planned.unshift({
      op: 'write',
      path: `${entry}/${MANIFEST_FILE}`,
      text: `${JSON.stringify(manifest)}\n`,
      confidential: true,
    });
  }
  const steps = planned.map((step) => (step.op === 'write' ? { ...step, digest: sha256(step.text) } : step));
  const makes = unique(foldersWrittenIn(steps).flatMap(missingFolders));
  const vacates = [...(action.vacate ?? [])];
  return {
    record: 'intent',
    number,
    time,
    action: type,
    rule,
    reason,
    session,
    profile,
    to,
    bytes,
    effect,
    steps,
    makes,
    vacates,
    undoes,
  };
}

export function withoutUserText(intent: IntentRecord): IntentRecord {
  return {
    ...intent,
    steps: intent.steps.map((step) => (step.op === 'write' && step.confidential ? { ...step, text: '' } : step)),
  };
}

export function foldersWrittenIn(steps: readonly JournalStep[]): string[] {
  return unique(
    steps
      .flatMap((step) => (step.op === 'period' ? step.path : (destinationOf(step) ?? [])))
      .map((path) => dirname(path)),
  );
}

export function missingFolders(folder: string): string[] {
  return folder === '/' || attempt(() => statusOf(folder)) ? [] : [...missingFolders(dirname(folder)), folder];
}
