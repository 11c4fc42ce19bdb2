// The only way in which a profile, the vault or the trash changes. The caller holds the lock.
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { forgetTranscripts } from '../inventory/cached-facts.js';
import { maskPlanNames, planSuffixOf } from '../state/plan-name-masks.js';
import { forgetWorkedOnFiles } from '../inventory/projects/worked-on-files.js';
import { forgetUsage } from '../inventory/usage/records.js';
import { idInName } from '../model/ids.js';
import { forgetSpeech } from '../inventory/search/speech-cache.js';
import { unique } from '../model/collections.js';
import { attempt, errorMessage } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import { isWithinAny } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Action, Execution, Notice, Result } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { pathsChangedBy, subjectOf, takesAway } from '../model/step.js';
import { type IntentRecord, type OutcomeRecord, STOPPED_BY_SIGNAL } from '../model/stored/audit.js';
import type { FolderRoles } from '../model/stored/folder-roles.js';
import type { Progress } from '../model/stored/saved-state.js';
import { notice } from '../report/notices/index.js';
import { AuditWriter } from '../state/audit-writer.js';
import { keepReserve } from '../state/full-disk-reserve.js';
import type { Lock } from '../state/lock.js';
import { addHolds } from '../state/restore-holds.js';
import { syncFolder } from '../system/durable-files.js';
import { readMounted } from '../system/mounts.js';
import { mountInTheWay, refusalOf, refuseNewerRecords, takesRoomBeside } from './checks-before-logging.js';
import { forgetRecords } from '../agents/index.js';
import type { GuardContext } from './guards.js';
import { tasksOf } from './hidden-names.js';
import { foldersChangedBy, intentOf, withoutUserText } from './intent.js';
import { Meter } from './meter.js';
import { disksOf } from './offline-disks.js';
import { discardPackDraft, draftPacksAhead, packBatchBytes, packStepOf } from './pack-ahead.js';
import type { PackDraft } from './pack-steps.js';
import { PathSet } from './path-set.js';
import { perform, type ActionEnd } from './perform-action.js';
import { clearDoomed } from './rollback.js';

/** Actions share the syncs of the log, up to these amounts. */
const BATCH = { actions: 64, steps: 1000, bytes: 64 * 1024 * 1024 };

export interface ExecutorOptions {
  command: string;
  policy: Policy;
  places: Places;
  inventory: Pick<Inventory, 'profiles' | 'vault' | 'trash'>;
  /** Logged, so that the run's paths can be found again after a move. */
  folders: FolderRoles;
  /** Logged with a deletion for good. */
  stays?: string[];
  lock: Lock;
  /** The paths of interrupted actions. */
  busy: PathSet;
  progress?: Progress;
  /** Stops the run between two actions. */
  signal?: AbortSignal;
}

interface Entry {
  action: Action;
  intent: IntentRecord;
}

export async function execute(actions: readonly Action[], options: ExecutorOptions): Promise<Execution> {
  actions.forEach(refuseNewerRecords);
  const run = new Run(actions, options);
  for (const batch of batchesOf(actions)) if (!options.signal?.aborted) await run.carryOut(batch);
  return run.end();
}

function* batchesOf(actions: readonly Action[]): Generator<Action[]> {
  let batch: Action[] = [];
  let [steps, bytes] = [0, 0];
  for (const action of actions) {
    // Space comes free only at the end of a batch, and what follows may need it.
    const awaitsSpace = batch.at(-1)?.type === 'expire' && action.type !== 'expire';
    const pack = packStepOf(action);
    // Each batch of packs starts its threads anew, so those batches are larger.
    const isFull = pack
      ? bytes + action.bytes > packBatchBytes(pack.path)
      : bytes >= BATCH.bytes || batch.length >= BATCH.actions;
    if (batch.length > 0 && (awaitsSpace || steps >= BATCH.steps || isFull)) {
      yield batch;
      [batch, steps, bytes] = [[], 0, 0];
    }
    batch.push(action);
    steps += action.steps.length;
    bytes += action.bytes;
  }
  if (batch.length > 0) yield batch;
}

/** A folder that an action renames would not be found under its old name at the end of the batch. */
function syncBeforeTheyGo(unsynced: Set<string>, { steps }: IntentRecord): void {
  const going = new Set(steps.filter(takesAway).map(subjectOf));
  for (const folder of unsynced) {
    if (!isWithinAny(folder, going)) continue;
    syncFolder(folder);
    unsynced.delete(folder);
  }
}

class Run {
  private readonly results = new Map<Action, Result>();
  private readonly context: GuardContext;
  private readonly meter: Meter;
  private packDrafts: Map<Action, PackDraft> | undefined;
  private log: AuditWriter | undefined;
  private logged = 0;
  private diskFull = false;
  /** Whether the next run has nothing to take back or clear away. */
  private tidy = true;

  constructor(
    private readonly actions: readonly Action[],
    private readonly options: ExecutorOptions,
  ) {
    const profiles = options.inventory.profiles.filter((profile) => profile.availability === 'online');
    this.context = { profiles, cacheDir: options.places.cacheDir };
    this.meter = new Meter(actions, options.progress);
  }

  /** The order of writes that keeps the promises: intents, changes, their sync, outcomes, and only then deletion. */
  async carryOut(batch: readonly Action[]): Promise<void> {
    const { places, lock, busy } = this.options;
    lock.confirm();
    const admitted = keepReserve(places.stateDir) ? batch : this.withoutThoseThatTakeRoom(batch);
    if (admitted.length === 0) return;
    const log = (this.log ??= this.begin());
    const entries = this.announce(admitted, log);

    this.packDrafts = undefined;
    const outcomes: OutcomeRecord[] = [];
    const unsynced = new Set<string>();
    for (const { action, intent } of entries) {
      // Lets a signal handler run.
      await nextTurn();
      if (packStepOf(action)) this.packDrafts ??= await this.draftPacks(entries, log);
      syncBeforeTheyGo(unsynced, intent);
      const { disk, diskFull = false, packBytes, ...result } = maskPlanNames(this.attempt({ action, intent }, log));
      this.results.set(action, { action, ...result, ...(packBytes && { packBytes }) });
      if (disk === 'untouched' && this.packDrafts?.has(action)) discardPackDraft(intent, log.header.token);
      this.diskFull ||= diskFull;
      if (disk === 'open') {
        this.tidy = false;
        busy.add(pathsChangedBy(intent.steps));
      } else outcomes.push({ record: 'outcome', number: intent.number, ...result });
      if (disk === 'settled')
        for (const folder of [...foldersChangedBy(intent.steps), ...intent.makes.map(dirname)]) unsynced.add(folder);
      this.meter.end(action);
    }

    for (const folder of unsynced) syncFolder(folder);
    const done = entries.filter(({ action }) => this.results.get(action)?.outcome === 'done');
    this.hold(done);
    log.append(outcomes);
    for (const folder of unique(done.flatMap((entry) => this.finish(entry, log)))) syncFolder(folder);
  }

  private draftPacks(entries: readonly Entry[], { header }: AuditWriter): Promise<Map<Action, PackDraft>> {
    const ready = entries.filter((entry) => packStepOf(entry.action) && this.reasonToSkip(entry) === undefined);
    return draftPacksAhead(ready, header.token, this.context, this.meter.add);
  }

  /** On a full disk, the log's reserve goes to actions that free space. The others fail without being logged. */
  private withoutThoseThatTakeRoom(batch: readonly Action[]): Action[] {
    const { places, inventory } = this.options;
    return batch.filter((action) => {
      const isHopeless = action.needs.some((needed) => (this.results.get(needed)?.outcome ?? 'done') !== 'done');
      if (!isHopeless && !takesRoomBeside(places.stateDir, action, inventory.trash.root)) return true;
      this.diskFull = true;
      this.results.set(action, { action, outcome: 'failed', detail: 'the disk is full' });
      return false;
    });
  }

  /** Before the outcomes are logged, so that no restore counts as done without its hold. */
  private hold(done: readonly Entry[]): void {
    // A plan file's name has words of the prompt, so the hold is stored for its folder instead.
    const holds = done
      .flatMap(({ action }) => action.holds ?? [])
      .map((name) => (planSuffixOf(name) === undefined ? name : dirname(name)));
    const packable = done.flatMap(({ action }) => (action.allowsPacking && action.holds) || []);
    addHolds(this.options, holds, packable, this.options.policy.safety.trashFor);
  }

  private begin(): AuditWriter {
    const { places, command, policy, inventory } = this.options;
    return AuditWriter.begin(places.stateDir, {
      command,
      policy: policy.hash,
      disks: disksOf(inventory, this.actions),
      folders: this.options.folders,
      stays: this.options.stays && maskPlanNames(this.options.stays),
    });
  }

  private announce(actions: readonly Action[], log: AuditWriter): Entry[] {
    const { inventory, policy } = this.options;
    const stores = {
      trashRoot: inventory.trash.root,
      keptFor: policy.safety.trashFor,
      profiles: this.context.profiles,
    };
    const [earlier, mounts] = [new PathSet(), readMounted()];
    const entries = actions.map((action): Entry => {
      const intent = intentOf(action, ++this.logged, log.header, stores);
      const refused = mountInTheWay(intent.steps, mounts) ?? refusalOf(intent.steps, earlier, this.options.busy);
      return { action, intent: { ...intent, refused } };
    });
    log.append(entries.map(({ intent }) => withoutUserText(intent)));
    return entries;
  }

  private attempt({ action, intent }: Entry, { header }: AuditWriter): ActionEnd {
    const detail = this.reasonToSkip({ action, intent });
    if (detail !== undefined) return { outcome: 'skipped', detail, disk: 'untouched' };
    return perform(intent, action.guards, header, this.context, this.meter.add, this.packDrafts?.get(action));
  }

  private reasonToSkip({ action, intent }: Entry): string | undefined {
    if (this.options.signal?.aborted) return STOPPED_BY_SIGNAL;
    const unmet = action.needs.find((needed) => this.results.get(needed)?.outcome !== 'done');
    if (unmet) return `it waits for an action (${unmet.type}) that was not done`;
    if (intent.refused !== undefined) return intent.refused;
    if (!this.tidy && pathsChangedBy(intent.steps).some(this.options.busy.overlaps))
      return 'it waits for an interrupted action to be taken back';
    return undefined;
  }

  private finish({ action, intent }: Entry, { header }: AuditWriter): string[] {
    try {
      return clearDoomed(intent, tasksOf(intent, header.token));
    } catch (error) {
      this.tidy = false;
      const detail = maskPlanNames(`the space was not freed: ${errorMessage(error)}`);
      this.results.set(action, { action, outcome: 'failed', detail });
      return [];
    }
  }

  /** Once for the whole run, since each edit copies the file. */
  private async editHistories(): Promise<Notice[]> {
    const done = [...this.results.values()].flatMap(({ action, outcome }) => (outcome === 'done' ? action : []));
    const { errors, notices } = await forgetRecords(
      done.flatMap(({ steps }) => steps),
      this.options.places,
    );
    for (const [path, error] of errors) {
      this.tidy = false;
      const detail = `its lines are still in ${path}, and the next run tries again: ${errorMessage(error)}`;
      for (const action of done.filter(({ steps }) => pathsChangedBy(steps).includes(path)))
        this.results.set(action, { action, outcome: 'failed', detail });
    }
    return notices;
  }

  async end(): Promise<Execution> {
    const { log, options } = this;
    const staying = await this.editHistories();
    const results = this.actions.flatMap((action) => this.results.get(action) ?? []);
    if (log) {
      const changed = results.flatMap(({ action }) => pathsChangedBy(action.steps.filter(({ op }) => op !== 'copy')));
      forgetTranscripts(changed, options.places.cacheDir);
      const changedTrees = new PathSet();
      changedTrees.add(changed);
      forgetSpeech(options.places.cacheDir, changedTrees.overlaps);
      forgetWorkedOnFiles(options.places.cacheDir, changedTrees.overlaps);
      forgetUsage(options.places.cacheDir, new Set(changed.flatMap((path) => idInName(path) ?? [])));
      // If this write fails, the next run checks this one's actions and finds nothing to do.
      if (this.tidy) attempt(() => log.append([{ record: 'end' }]));
      keepReserve(options.places.stateDir);
    }
    return {
      run: log?.header.run ?? null,
      results,
      notices: [...staying, ...(this.diskFull ? [notice('disk-full')] : [])],
      stopped: this.actions.length > 0 && options.signal?.aborted === true,
    };
  }
}
