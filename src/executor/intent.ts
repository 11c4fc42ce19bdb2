// An action as it is logged and carried out.
import { createHash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { maskPlanNames, planSuffixOf } from '../state/plan-name-masks.js';
import { isRetiredPath } from '../model/slots.js';
import { unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { treeBytes } from '../model/files.js';
import type { Profile } from '../model/inventory.js';
import type { Action } from '../model/plan.js';
import { destinationOf, type MoveStep, pathsChangedBy } from '../model/step.js';
import { profileOfPath } from '../model/store-of-path.js';
import type { IntentRecord, JournalStep, RunRecord } from '../model/stored/audit.js';
import { rolesHolding } from '../model/stored/folder-roles.js';
import { MANIFEST_FILE, NEWEST_FORMAT } from '../model/stored/records.js';
import { type TrashedPath, trashFolderName, type TrashManifest } from '../model/stored/trash.js';
import { statusOf, treeAt } from '../system/trees.js';

/** A name tells whose transcript a file is, so it stays whole unless it leaves no room for a number within 255 bytes. */
const storedNameOf = (name: string): string =>
  Buffer.byteLength(name) <= 240 ? name : Array.from(name).slice(-60).join('');

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export interface Stores {
  trashRoot: string;
  keptFor: number;
  profiles: readonly Profile[];
}

export function intentOf(action: Action, number: number, run: RunRecord, stores: Stores): IntentRecord {
  const { type, rule, reason, session = null, profile, to, bytes, effect, undoes } = action;
  const time = new Date().toISOString();
  const entry = `${stores.trashRoot}/${trashFolderName(run.time, run.token)}/${String(number).padStart(6, '0')}`;
  const paths: TrashedPath[] = [];
  const planned = action.steps.map((step): JournalStep => {
    if (step.op === 'move') return withDestinationFacts(step, action, stores);
    if (step.op !== 'trash') return step;
    const name = planSuffixOf(step.path) ?? storedNameOf(basename(step.path));
    const stored = `${paths.length + 1}-${name}`;
    paths.push({ from: step.path, stored });
    return {
      op: 'move',
      from: step.path,
      to: `${entry}/${stored}`,
      stamp: step.stamp,
      digest: step.digest,
      into: 'trash',
    };
  });
  if (paths.length > 0) {
    const manifest: TrashManifest = {
      format: NEWEST_FORMAT,
      run: run.run,
      time,
      keptFor: stores.keptFor,
      action: type,
      rule,
      session,
      bytes,
      paths,
      folders: rolesHolding(
        paths.map(({ from }) => from),
        run.folders ?? {},
      ),
    };
    planned.unshift({
      op: 'write',
      path: `${entry}/${MANIFEST_FILE}`,
      text: `${JSON.stringify(manifest)}\n`,
      confidential: true,
    });
  }
  const steps = planned.map((step) =>
    step.op === 'write' ? { ...step, digest: step.digest ?? sha256(step.text) } : step,
  );
  const makes = unique(foldersWrittenIn(steps).flatMap(missingFolders));
  const vacates = [...(action.vacate ?? []), ...(action.empties ?? [])];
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

function withDestinationFacts(step: MoveStep, { steps }: Action, stores: Stores): MoveStep {
  if (!profileOfPath(step.to, stores)) return step;
  // No client loads a retired transcript, so a change in one was made before it was retired.
  if (isRetiredPath(step.to)) return { ...step, into: 'profile' };
  const tree = treeAt(step.from);
  // An earlier action is yet to unpack it, so only the plan knows what it will be.
  if (!tree && step.was) return { ...step, into: 'profile' };
  const keepsMtime = steps.at(-1)?.op !== 'touch';
  const was = {
    bytes: tree ? treeBytes(tree) : 0,
    changedAt: keepsMtime && tree?.files[0] ? tree.changedAt : undefined,
  };
  return { ...step, into: 'profile', was };
}

export function withoutUserText(intent: IntentRecord): IntentRecord {
  return maskPlanNames({
    ...intent,
    steps: intent.steps.map((step) => (step.op === 'write' && step.confidential ? { ...step, text: '' } : step)),
  });
}

export function foldersWrittenIn(steps: readonly JournalStep[]): string[] {
  return unique(
    steps
      .flatMap((step) => (step.op === 'period' ? step.path : (destinationOf(step) ?? [])))
      .map((path) => dirname(path)),
  );
}

export function foldersChangedBy(steps: readonly JournalStep[]): string[] {
  return unique(pathsChangedBy(steps).map((path) => dirname(path)));
}

function missingFolders(folder: string): string[] {
  return folder === '/' || attempt(() => statusOf(folder)) ? [] : [...missingFolders(dirname(folder)), folder];
}
