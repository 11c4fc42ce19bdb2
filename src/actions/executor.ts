// The only way in which a profile, the vault or the trash changes. The caller holds the lock.
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { forgetTranscripts } from '../inventory/facts.js';
import type { IntentRecord, OutcomeRecord } from '../model/audit.js';
import { unique } from '../model/collections.js';
import { attempt, errorMessage } from '../model/errors.js';
import type { Profile } from '../model/inventory.js';
import type { Progress } from '../model/memory.js';
import type { Places } from '../model/places.js';
import type { Action, Execution, Notice, Result } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { subjectOf } from '../model/step.js';
import { AuditWriter } from '../state/audit-writer.js';
import { syncFolder } from '../state/disk.js';
import { addHolds } from '../state/holds.js';
import type { Lock } from '../state/lock.js';
import { keepReserve } from '../state/reserve.js';
import type { Scene } from './guards.js';
import { intentOf, withoutUserText } from './intent.js';
import { foldersChangedBy, perform, type Performance } from './perform.js';
import { clearDoomed } from './rollback.js';
import { type Task, tasksOf } from './scratch.js';

/** Actions share the syncs of the log, up to these amounts. */
const BATCH = { actions: 64, steps: 1000, bytes: 64 * 1024 * 1024 };

export const DISK_FULL_ADVICE =
  'The disk is full, and the trash frees nothing until it expires. To free space now, run "sessionctl trash empty" or "sessionctl prune --permanent".';

export interface ExecutorOptions {
  command: string;
  policy: Policy;
  places: Places;
  trashRoot: string;
  profiles: readonly Profile[];
  lock: Lock;
  progress?: Progress;
  /** Stops the run between two actions. */
  signal?: AbortSignal;
}

interface Entry {
  action: Action;
  intent: IntentRecord;
  tasks: Task[];
}

export async function execute(actions: readonly Action[], options: ExecutorOptions): Promise<Execution> {
  if (actions.length === 0) return { run: null, results: [], notices: [], stopped: false };
  const { stateDir } = options.places;
  const holds = actions.flatMap((action) => action.holds ?? []);
  addHolds(stateDir, holds, options.policy.safety.trashFor);
  const run = new Run(
    AuditWriter.begin(stateDir, { command: options.command, policy: options.policy.hash }),
    actions.length,
    options,
  );
  for (const batch of batchesOf(actions)) if (!options.signal?.aborted) await run.carryOut(batch);
  return run.end();
}

function* batchesOf(actions: readonly Action[]): Generator<Action[]> {
  let batch: Action[] = [];
  let [steps, bytes] = [0, 0];
  for (const action of actions) {
    // Space comes free only at the end of a batch, and what follows may need it.
    const awaitsSpace = batch.at(-1)?.type === 'expire' && action.type !== 'expire';
    if (awaitsSpace || batch.length >= BATCH.actions || steps >= BATCH.steps || bytes >= BATCH.bytes) {
      yield batch;
      [batch, steps, bytes] = [[], 0, 0];
    }
    batch.push(action);
    steps += action.steps.length;
    bytes += action.bytes;
  }
  yield batch;
}

class Run {
  private readonly results = new Map<Action, Result>();
  private readonly notices = new Map<string, Notice>();
  private readonly scene: Scene;
  /** Whether the next run has nothing to take back or clear away. */
  private tidy = true;

  constructor(
    private readonly log: AuditWriter,
    private readonly total: number,
    private readonly options: ExecutorOptions,
  ) {
    const profiles = options.profiles.filter((profile) => profile.availability === 'online');
    this.scene = { profiles, cacheDir: options.places.cacheDir };
  }

  /** The order of writes that keeps the promises: intents, changes, their sync, outcomes, and only then deletion. */
  async carryOut(batch: readonly Action[]): Promise<void> {
    const { header } = this.log;
    const entries = batch.map((action, at): Entry => {
      const intent = intentOf(action, this.results.size + at + 1, header, this.options.trashRoot);
      return { action, intent, tasks: tasksOf(intent, header.token) };
    });
    this.log.append(entries.map(({ intent }) => withoutUserText(intent)));

    const outcomes: OutcomeRecord[] = [];
    for (const entry of entries) {
      // Lets a signal be heard.
      await nextTurn();
      const { settled, diskFull, ...result } = this.attempt(entry);
      this.results.set(entry.action, { action: entry.action, ...result });
      if (settled) outcomes.push({ record: 'outcome', number: entry.intent.number, ...result });
      else this.tidy = false;
      if (diskFull) this.notices.set('full', { kind: 'disk-full', message: DISK_FULL_ADVICE });
      this.options.progress?.('Applying', this.results.size, this.total);
    }

    const changed = entries.flatMap(({ intent }) => [
      ...foldersChangedBy(intent.steps),
      ...intent.makes.map((it) => dirname(it)),
    ]);
    const done = entries.filter(({ action }) => this.results.get(action)?.outcome === 'done');
    if (done.length > 0) unique(changed).forEach((folder) => syncFolder(folder));
    this.log.append(outcomes);
    for (const entry of done) this.finish(entry);
    this.options.lock.refresh();
  }

  private attempt({ action, intent, tasks }: Entry): Performance {
    if (this.options.signal?.aborted) return { outcome: 'skipped', detail: 'the run was stopped', settled: true };
    const unmet = action.needs.find((needed) => this.results.get(needed)?.outcome !== 'done');
    if (unmet)
      return { outcome: 'skipped', detail: `it waits for a ${unmet.type} action that was not done`, settled: true };
    return perform(intent, tasks, action.guards, this.scene);
  }

  private finish({ action, intent, tasks }: Entry): void {
    try {
      clearDoomed(tasks, intent);
    } catch (error) {
      this.tidy = false;
      this.results.set(action, {
        action,
        outcome: 'failed',
        detail: `the space was not freed: ${errorMessage(error)}`,
      });
    }
  }

  end(): Execution {
    const { stateDir, cacheDir } = this.options.places;
    const results = [...this.results.values()];
    const taken = results.flatMap(({ action }) =>
      action.steps.flatMap((step) => (step.op === 'copy' ? [] : subjectOf(step))),
    );
    forgetTranscripts(
      taken.filter((path) => path.endsWith('.jsonl')),
      cacheDir,
    );
    // Without this line the next run only looks this one over.
    if (this.tidy) attempt(() => this.log.append([{ record: 'end' }]));
    keepReserve(stateDir);
    return {
      run: this.log.header.run,
      results,
      notices: [...this.notices.values()],
      stopped: this.options.signal?.aborted === true,
    };
  }
}
