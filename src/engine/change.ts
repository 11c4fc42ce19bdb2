// Everything that changes a store goes through here: one lock, one executor.
import { execute } from '../executor/executor.js';
import { recover, type Recovery } from '../executor/recovery.js';
import { foldersOf } from '../inventory/store-folders.js';
import { once } from '../model/collections.js';
import { attempt, errorMessage, EXIT, isDiskFull, UserError } from '../model/errors.js';
import type { Execution, Notice, Work } from '../model/plan.js';
import { relocateRun } from '../model/relocation.js';
import { runIds, unfinishedRuns } from '../state/audit-reader.js';
import { noteArchived, noteLastCopies, readLastCopies } from '../state/last-copies.js';
import { acquireLock, isLocked, type Lock } from '../state/lock.js';
import { formerHomesOf, mendState, saveSpare } from '../state/spare-copy.js';
import * as processes from '../system/processes.js';
import type { Context } from './context.js';
import { saveWitnesses } from './remember-vault.js';
import { refuseOthersHome } from './root-guard.js';
import { type Survey, survey, type SurveyOptions } from './survey.js';
import { todayForRecovery } from './todays-folders.js';

export interface Change<W extends Work = Work> {
  work: W;
  /** Undefined for a dry run. */
  execution: Execution | undefined;
  survey: Survey;
}

export interface ChangeOptions extends SurveyOptions {
  /** The name in the audit log. */
  command: string;
  dryRun: boolean;
}

/** Scans, plans with `build` and, unless it is a dry run, carries the plan out, all under the lock. */
export async function change<W extends Work>(
  context: Context,
  options: ChangeOptions,
  build: (survey: Survey) => W,
): Promise<Change<W>> {
  const prepare = async (): Promise<Change<W>> => {
    const surveyed = await survey(context, options);
    const work = build(surveyed);
    surveyed.inventory.saveCache();
    return { work, survey: surveyed, execution: undefined };
  };
  if (!options.dryRun)
    return locked(context, async (lock, recovered) =>
      run(await prepare(), options.command, { context, lock, recovered }),
    );
  const prepared = await prepare();
  prepared.work.notices.unshift(...interruptionNotices(context));
  return prepared;
}

/** For a plan that a person has confirmed meanwhile. The executor skips whatever has changed since. */
export function carryOut<W extends Work>(context: Context, command: string, prepared: Change<W>): Promise<Change<W>> {
  return locked(context, (lock, recovered) => run(prepared, command, { context, lock, recovered }));
}

/** For a command that surveys before it takes the lock: what a run left half done is hidden from a survey. */
export async function recoverFirst(context: Context): Promise<Notice[]> {
  if (interruptedRun(context) === undefined) return [];
  return locked(context, (_, { notices }) => Promise.resolve(notices));
}

interface Turn {
  context: Context;
  lock: Lock;
  recovered: Recovery;
}

async function run<W extends Work>(
  prepared: Change<W>,
  command: string,
  { context, lock, recovered }: Turn,
): Promise<Change<W>> {
  const { inventory } = prepared.survey;
  const { places } = context;
  // On a full disk the run must go on without these notes, since it may be the one that frees space.
  attempt(() => noteLastCopies(places.stateDir, inventory, prepared.work.actions));
  const execution = await execute(prepared.work.actions, {
    ...context,
    command,
    inventory,
    folders: foldersOf(inventory, places),
    lock,
    busy: recovered.busy,
  });
  attempt(() => noteArchived(places.stateDir, inventory, execution.results));
  attempt(() => saveWitnesses(prepared.survey, execution));
  attempt(() => saveSpare(places));
  return { ...prepared, execution: { ...execution, notices: [...recovered.notices, ...execution.notices] } };
}

async function locked<T>(context: Context, work: (lock: Lock, recovered: Recovery) => Promise<T>): Promise<T> {
  const { places } = context;
  const { stateDir } = places;
  refuseOthersHome(places);
  let lock: Lock | undefined;
  try {
    // State from a newer version is refused before anything is written, even the lock.
    unfinishedRuns(stateDir);
    readLastCopies(stateDir);
    formerHomesOf(places);
    lock = await acquireLock(stateDir, processes);
    attempt(() => mendState(places));
    const today = once(() => todayForRecovery(context));
    return await work(
      lock,
      recover(stateDir, (cutShort) => relocateRun(cutShort, today())),
    );
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new UserError(
      `nothing is changed before it is logged, and the disk has no room for the log (${errorMessage(error)}).\n` +
        'Free a little by hand, or point XDG_STATE_HOME at another disk for one run of "sessionctl trash empty" or "sessionctl prune --permanent".',
      EXIT.failed,
    );
  } finally {
    lock?.release();
  }
}

/** The run that was cut short, unless it is only still at work. */
export function interruptedRun({ places: { stateDir } }: Context): string | undefined {
  const id = unfinishedRuns(stateDir)[0]?.run;
  // An older one only waits for a disk, and the runs since have said so.
  return id === runIds(stateDir).at(-1) && !isLocked(stateDir, processes) ? id : undefined;
}

function interruptionNotices(context: Context): Notice[] {
  const id = interruptedRun(context);
  return id === undefined
    ? []
    : [
        {
          kind: 'interrupted',
          message: `Run ${id} was cut short. The next real run first takes back what it left unfinished.`,
        },
      ];
}
