// One action, whole or not at all.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { realPathOf } from '../inventory/trees.js';
import type { IntentRecord } from '../model/audit.js';
import { unique } from '../model/collections.js';
import { errorMessage, isDiskFull } from '../model/errors.js';
import type { Result } from '../model/plan.js';
import { destinationOf, type Guard, subjectOf } from '../model/step.js';
import { PRIVATE_FOLDER } from '../state/disk.js';
import { Conflict } from './conflict.js';
import { checkGuard, type Scene } from './guards.js';
import { foldersWrittenIn } from './intent.js';
import { exists } from './placing.js';
import { clearDrafts, rollBack } from './rollback.js';
import type { Task } from './scratch.js';
import { commit, draft, inspect, verify } from './steps.js';

export interface Performance extends Omit<Result, 'action'> {
  /** False when it could not be taken back for now. It then gets no outcome in the log, and the next run tries. */
  settled: boolean;
  diskFull?: boolean;
}

export function perform(
  intent: IntentRecord,
  tasks: readonly Task[],
  guards: readonly Guard[],
  scene: Scene,
): Performance {
  let started = 0;
  try {
    for (const guard of guards) if (guard.check === 'exists') checkGuard(guard, scene);
    checkWays(intent);
    const stamps = tasks.map(inspect);
    for (const folder of foldersWrittenIn(intent.steps)) mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    tasks.forEach(draft);

    // Copying takes time, so what can change is looked at after it, and the quickest checks come last.
    for (const guard of guards) if (guard.check !== 'idle') checkGuard(guard, scene);
    tasks.forEach((task, at) => verify(task, stamps[at]));
    checkWays(intent);
    for (const guard of guards) if (guard.check === 'idle') checkGuard(guard, scene);

    for (const task of tasks) commit(task, stamps[started++]);
    return { outcome: 'done', settled: true };
  } catch (error) {
    return abandon(intent, tasks, started, error);
  }
}

function abandon(intent: IntentRecord, tasks: readonly Task[], started: number, cause: unknown): Performance {
  const detail = errorMessage(cause);
  try {
    rollBack(tasks.slice(0, started));
    clearDrafts(tasks, intent);
    return {
      outcome: cause instanceof Conflict ? 'skipped' : 'failed',
      detail,
      settled: true,
      diskFull: isDiskFull(cause),
    };
  } catch (error) {
    return { outcome: 'interrupted', detail: `${detail}; then ${errorMessage(error)}`, settled: false };
  }
}

/** Every planned path is a real one, so a link on the way was put there since. And each destination must be free. */
function checkWays({ steps }: IntentRecord): void {
  for (const folder of foldersChangedBy(steps)) {
    if (realPathOf(folder) !== folder) throw new Conflict(`${folder} leads through a symbolic link`);
  }
  const vacated = new Set<string>();
  for (const step of steps) {
    const destination = destinationOf(step);
    if (destination !== undefined && !vacated.has(destination) && exists(destination)) {
      throw new Conflict(`${destination} is in the way`);
    }
    if (step.op === 'move' || step.op === 'drop' || step.op === 'erase') vacated.add(subjectOf(step));
  }
}

export function foldersChangedBy(steps: IntentRecord['steps']): string[] {
  const subjects = steps.flatMap((step) => (step.op === 'copy' ? [] : dirname(subjectOf(step))));
  return unique([...subjects, ...foldersWrittenIn(steps)]);
}
