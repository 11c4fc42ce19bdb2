// One action, whole or not at all.
import { whileStill } from '../agents/index.js';
import { errorMessage, isDiskFull } from '../model/errors.js';
import { ACTION_TRAITS, type Result } from '../model/plan.js';
import { destinationOf, type Guard, type PackStep, pathsChangedBy, subjectOf, takesAway } from '../model/step.js';
import type { IntentRecord, JournalStep, RunRecord } from '../model/stored/audit.js';
import { makeFolder } from '../system/durable-files.js';
import { exists } from '../system/trees.js';
import { Conflict, InTheWay } from './conflict.js';
import { refuseLinks } from './disk-checks.js';
import { checkGuard, type GuardContext } from './guards.js';
import { type Task, tasksOf } from './hidden-names.js';
import { foldersChangedBy, foldersWrittenIn } from './intent.js';
import type { OnBytes } from './meter.js';
import { diskCheck } from './offline-disks.js';
import { draftPack, packBytesOf, type PackDraft, stampsOf } from './pack-steps.js';
import { rollBack } from './rollback.js';
import { commit, draft, inspect, verify } from './step-phases.js';

const isAboutClients = (kind: Guard['check']): boolean => kind === 'idle' || kind === 'unforked';

export interface ActionEnd extends Omit<Result, 'action'> {
  /** `open`: it could not be taken back for now. It then gets no outcome in the log, and the next run tries. */
  disk: 'untouched' | 'settled' | 'open';
  diskFull?: boolean;
}

export function perform(
  intent: IntentRecord,
  guards: readonly Guard[],
  run: RunRecord,
  context: GuardContext,
  onBytes: OnBytes,
  /** The draft of its pack, if that has been made ahead. */
  packDraft?: PackDraft,
): ActionEnd {
  const tasks = tasksOf(intent, run.token);
  const packing = tasks.find((task): task is Task & { step: PackStep } => task.step.op === 'pack');
  let packed = packDraft;
  // Packing has just read the transcript, which is checked to be unchanged since.
  const isMetByPack = (guard: Guard): boolean =>
    guard.check === 'facts' && guard.path === packing?.step.trees[0]?.path && guard.digest === packed?.factsDigest;
  const check = (wanted: (kind: Guard['check']) => boolean): void => {
    for (const guard of guards) if (wanted(guard.check) && !isMetByPack(guard)) checkGuard(guard, context);
  };
  let started: number | undefined;
  try {
    check((kind) => kind === 'exists');
    checkDestinations(intent.steps);
    const stamps = tasks.map(inspect);
    started = 0;
    foldersWrittenIn(intent.steps).forEach(makeFolder);
    if (packing) packed ??= draftPack(packing.step, packing.draft, onBytes);
    for (const task of tasks) draft(task, tasks, onBytes);

    // Copying takes time, so what can change is looked at after it, and the quickest checks come last.
    check((kind) => !isAboutClients(kind));
    tasks.forEach((task, at) => verify(task, stamps[at], tasks));
    if (packing) stampsOf(packing.step.trees, packed?.stamps);
    const packBytes = packing && packBytesOf(tasks);
    checkDestinations(intent.steps);
    whileStill(context.profiles, pathsChangedBy(intent.steps), () => {
      check(isAboutClients);

      for (const [at, task] of tasks.entries()) {
        started = at + 1;
        commit(task, stamps[at]);
      }
      // A client that registers later than this no longer finds the session.
      if (ACTION_TRAITS[intent.action].takesFromProfile) check(isAboutClients);
    });
    return { outcome: 'done', disk: 'settled', ...(packing && { packBytes }) };
  } catch (cause) {
    const detail = errorMessage(cause);
    const ending = { outcome: cause instanceof Conflict ? 'skipped' : 'failed', detail } as const;
    if (started === undefined) return { ...ending, disk: 'untouched' };
    const diskFull = isDiskFull(cause);
    try {
      diskCheck(run)(intent);
      const obstacle = rollBack(intent, tasks, cause instanceof InTheWay ? Math.max(0, started - 1) : started);
      if (obstacle === undefined) return { ...ending, disk: 'settled', diskFull };
      return { outcome: 'interrupted', detail: `${detail}; then ${obstacle}`, disk: 'settled', diskFull };
    } catch (error) {
      return { outcome: 'interrupted', detail: `${detail}; then ${errorMessage(error)}`, disk: 'open', diskFull };
    }
  }
}

function checkDestinations(steps: readonly JournalStep[]): void {
  refuseLinks(foldersChangedBy(steps));
  const vacated = new Set<string>();
  for (const step of steps) {
    const destination = destinationOf(step);
    if (destination !== undefined && !vacated.has(destination) && exists(destination)) throw new InTheWay(destination);
    if (takesAway(step)) vacated.add(subjectOf(step));
  }
}
