import { maskPlanNames, withPlanNames } from '../state/plan-name-masks.js';
import { unique } from '../model/collections.js';
import { errorMessage } from '../model/errors.js';
import type { Places } from '../model/places.js';
import type { Notice } from '../model/plan.js';
import { pathsChangedBy } from '../model/step.js';
import type { LoggedAction, LoggedRun, OutcomeRecord } from '../model/stored/audit.js';
import { whyUnplaced } from '../model/stored/relocation.js';
import { notice } from '../report/notices/index.js';
import { runIds, unfinishedRuns } from '../state/audit-reader.js';
import { AuditWriter } from '../state/audit-writer.js';
import { syncFolder } from '../system/durable-files.js';
import { forgetRecords } from '../agents/index.js';
import { tasksOf } from './hidden-names.js';
import { foldersChangedBy } from './intent.js';
import { diskCheck, Offline } from './offline-disks.js';
import { PathSet } from './path-set.js';
import { clearDoomed, rollBack } from './rollback.js';

export interface Recovery {
  notices: Notice[];
  /** The paths of actions that are still to be taken back. No other action may change them meanwhile. */
  busy: PathSet;
}

/** Ends the runs that were cut short. What a failing or absent disk prevents is tried again by every later run. */
export async function recover(places: Places, relocate: (run: LoggedRun) => LoggedRun): Promise<Recovery> {
  const busy = new PathSet();
  const notices: Notice[] = [];
  for (const run of unfinishedRuns(places.stateDir))
    notices.push(...(await recoverRun(withPlanNames(relocate(run)), places, busy)));
  return { notices: maskPlanNames(notices), busy };
}

async function recoverRun(run: LoggedRun, places: Places, busy: PathSet): Promise<Notice[]> {
  const { stateDir } = places;
  const log = AuditWriter.resume(stateDir, run);
  const checkDisks = diskCheck(run);
  const checkReach = (action: LoggedAction): void => {
    const why = whyUnplaced(action);
    if (why !== undefined) throw new Offline(why);
    checkDisks(action);
  };
  const errors: unknown[] = [];
  const outcomes: OutcomeRecord[] = [];
  for (const action of run.actions.filter(({ result }) => !result).reverse()) {
    const paths = pathsChangedBy(action.steps);
    try {
      if (paths.some(busy.overlaps)) throw new Offline('a later action has to be taken back first');
      checkReach(action);
      outcomes.push(takeBack(action, run.token));
    } catch (error) {
      errors.push(error);
      busy.add(paths);
    }
  }
  // Even with nothing to add: a killed run may have written its outcomes and not synced them.
  log.append(maskPlanNames(outcomes));

  const reached: LoggedAction[] = [];
  for (const action of run.actions.filter(({ result }) => result?.outcome === 'done')) {
    try {
      checkReach(action);
      reached.push(action);
      new Set(clearDoomed(action, tasksOf(action, run.token))).forEach((folder) => syncFolder(folder));
    } catch (error) {
      errors.push(error);
    }
  }
  const forgotten = await forgetRecords(
    reached.flatMap(({ steps }) => steps),
    places,
  );
  errors.push(...forgotten.errors.values());
  if (errors.length === 0) log.append([{ record: 'end' }]);

  // A disk may stay away for good, and that is not worth a line every night.
  const wasReportedBefore = outcomes.length === 0 && errors.every((error) => error instanceof Offline);
  if (wasReportedBefore && run.run !== runIds(stateDir).at(-1)) return forgotten.notices;
  const takenBack = outcomes.filter(({ outcome }) => outcome === 'rolled-back');
  return [
    notice('run-taken-back', { run: run.run, actions: takenBack.length }),
    ...outcomes.flatMap(({ outcome, detail = '' }) =>
      outcome === 'interrupted' ? notice('not-taken-back', { cause: detail, isRetried: false }) : [],
    ),
    ...unique(errors.map(errorMessage)).map((cause) => notice('not-taken-back', { cause, isRetried: true })),
    ...forgotten.notices,
  ];
}

function takeBack(action: LoggedAction, token: string): OutcomeRecord {
  const { number, refused } = action;
  if (refused !== undefined) return { record: 'outcome', number, outcome: 'skipped', detail: refused };
  const detail = rollBack(action, tasksOf(action, token));
  for (const folder of foldersChangedBy(action.steps)) syncFolder(folder);
  return { record: 'outcome', number, outcome: detail === undefined ? 'rolled-back' : 'interrupted', detail };
}
