// Everything that changes a store goes through here: one lock, one executor.
import { quoted, spell, text } from '../../model/wording/text.js';
import { execute } from '../../executor/executor.js';
import { recover, type Recovery } from '../../executor/recovery.js';
import { folderRolesOf } from '../../inventory/folder-roles.js';
import { once } from '../../model/collections.js';
import { attempt, errorMessage, EXIT, isDiskFull, UserError } from '../../model/errors.js';
import { type Execution, isDeletionForGood, type Work } from '../../model/plan.js';
import type { Ledger } from '../../model/stored/ledger.js';
import { relocateRun } from '../../model/stored/relocation.js';
import { notice } from '../../report/notices/index.js';
import { runIds, unfinishedRuns } from '../../state/audit-reader.js';
import { formerHomesOf, noteHome } from '../../state/homes.js';
import { acquireLock, isLocked, type Lock } from '../../state/lock.js';
import { findFormerState, migrateState } from '../../state/migration.js';
import * as processes from '../../system/processes.js';
import { excludeFromTimeMachine } from '../../system/time-machine.js';
import type { Context } from '../context.js';
import { todayForRecovery } from '../current-folders.js';
import { removeAbandonedScratch } from '../importing/scratch.js';
import { rememberAfter, rememberBefore } from './remember.js';
import { keepIndexes } from './keep-indexes.js';
import { refuseOthersHome } from './root-guard.js';
import { scrubArchive, type Scrubbed } from './scrub-archive.js';
import { type Survey, survey, type SurveyOptions } from '../survey.js';

export interface Change<W extends Work = Work> {
  work: W;
  /** Undefined for a dry run. */
  execution: Execution | undefined;
  survey: Survey;
}

export interface ChangeOptions<W extends Work = Work> extends SurveyOptions {
  /** The name in the audit log. */
  command: string;
  dryRun?: boolean;
  /** The run tells of what it finds missing, so waits such as `missingFor` start with it. It also checks packs. */
  observes?: boolean;
  /** Adds to the ledger once the actions are over. */
  remember?: (ledger: Ledger, changed: Change<W>) => void;
}

/** Scans, plans with `build` and, unless it is a dry run, carries the plan out, all under the lock. */
export async function change<W extends Work>(
  context: Context,
  options: ChangeOptions<W>,
  build: (survey: Survey) => W,
): Promise<Change<W>> {
  const prepare = (surveyed: Survey): Change<W> => {
    const work = build(surveyed);
    surveyed.inventory.saveCache();
    return { work, survey: surveyed, execution: undefined };
  };
  if (!options.dryRun)
    return locked(context, async (lock, recovered) => {
      const surveyed = await survey(context, options);
      const scrubbed = options.observes ? await scrubArchive(surveyed, context.progress) : undefined;
      return run(prepare(surveyed), options, { context, lock, recovered, scrubbed });
    });
  const prepared = prepare(await survey(context, options));
  const cutShort = interruptedRun(context);
  if (cutShort !== undefined) prepared.work.notices.unshift(notice('run-unfinished', { run: cutShort }));
  return prepared;
}

export type Proposal<W extends Work = Work> = Change<W> & { command: string };

/** Scans and plans without the lock, for a command that asks a person before `carryOut`. */
export async function propose<W extends Work>(
  context: Context,
  { command, dryRun, ...options }: ChangeOptions,
  build: (survey: Survey) => W | Promise<W>,
): Promise<Proposal<W>> {
  // Recovery and migration come first, since they move files that the plan's steps will name.
  const mustRecover = !dryRun && (interruptedRun(context) ?? findFormerState(context.places)) !== undefined;
  const recovered = mustRecover ? await locked(context, (_, { notices }) => Promise.resolve(notices)) : [];
  const surveyed = await survey(context, options);
  const work = await build(surveyed);
  work.notices.unshift(...recovered);
  return { command, work, survey: surveyed, execution: undefined };
}

/** The executor skips whatever has changed since the proposal was made. */
export function carryOut<W extends Work>(context: Context, proposal: Proposal<W>): Promise<Change<W>> {
  return locked(context, (lock, recovered) => run(proposal, proposal, { context, lock, recovered }));
}

interface UnderLock {
  context: Context;
  lock: Lock;
  recovered: Recovery;
  scrubbed?: Scrubbed;
}

async function run<W extends Work>(
  prepared: Change<W>,
  { command, observes = false, remember }: ChangeOptions<W>,
  { context, lock, recovered, scrubbed }: UnderLock,
): Promise<Change<W>> {
  const { inventory } = prepared.survey;
  const { places } = context;
  rememberBefore({ places, lock }, prepared.survey, prepared.work.actions, observes);
  const execution = await execute(prepared.work.actions, {
    ...context,
    command,
    inventory,
    folders: folderRolesOf(inventory, places),
    stays: whatStaysAfter(prepared.work),
    lock,
    busy: recovered.busy,
  });
  rememberAfter({ places, lock }, prepared.survey, execution, (ledger) => {
    // A run that a signal stops raises no alarm, so the next has to find the same again.
    if (scrubbed && !execution.stopped) ledger.scrub = scrubbed.record;
    remember?.(ledger, { ...prepared, execution });
  });
  const stale = await keepIndexes(inventory, execution, command === 'apply', context);
  if (places.os === 'macos') excludeFromTimeMachine([inventory.trash.root]);
  const notices = [...recovered.notices, ...(scrubbed?.notices ?? []), ...execution.notices, ...stale];
  return { ...prepared, execution: { ...execution, notices } };
}

function whatStaysAfter({ actions, notices }: Work): string[] | undefined {
  if (!actions.some(isDeletionForGood)) return undefined;
  return notices.flatMap(({ kind, topic, statement }) =>
    kind === 'remains' && topic !== 'not-erased' ? spell(statement) : [],
  );
}

async function locked<T>(context: Context, work: (lock: Lock, recovered: Recovery) => Promise<T>): Promise<T> {
  const { places } = context;
  const { stateDir } = places;
  refuseOthersHome(places);
  let lock: Lock | undefined;
  try {
    // State from a newer version is refused before anything is written, even the lock.
    unfinishedRuns(stateDir);
    formerHomesOf(places);
    const held = (lock = await acquireLock(stateDir, processes));
    attempt(() => migrateState(places));
    attempt(() => noteHome(places, held));
    const today = once(() => todayForRecovery(context));
    const recovered = await recover(places, (cutShort) => relocateRun(cutShort, today()));
    removeAbandonedScratch(places);
    return await work(lock, recovered);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new UserError(
      text`nothing is changed before it is logged, and the disk has no room for the log (${errorMessage(error)}).\nFree a little by hand, or point XDG_STATE_HOME at another disk for one run of ${quoted('trash', 'empty')} or ${quoted('prune', '--permanent')}.`,
      EXIT.failed,
    );
  } finally {
    lock?.release();
  }
}

/** The run that was cut short. An unfinished run that still has the lock is not one. */
export function interruptedRun({ places: { stateDir } }: Context): string | undefined {
  const id = unfinishedRuns(stateDir)[0]?.run;
  // An older unfinished run is waiting for a disk, which the later runs have reported.
  return id === runIds(stateDir).at(-1) && !isLocked(stateDir, processes) ? id : undefined;
}
