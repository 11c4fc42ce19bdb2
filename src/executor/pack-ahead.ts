// Compression is most of a packing run, so the drafts of several packs are made at once, on all cores.
import { dirname } from 'node:path';
import { runJobs } from '../inventory/threads/run-jobs.js';
import { sumBy } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { Action } from '../model/plan.js';
import type { IntentRecord } from '../model/stored/audit.js';
import { makeFolder } from '../system/durable-files.js';
import { roomAt } from '../system/free-space.js';
import { refuseLinks } from './disk-checks.js';
import { checkGuard, type GuardContext } from './guards.js';
import { tasksOf } from './hidden-names.js';
import type { OnBytes } from './meter.js';
import { type PackDraft, stampsOf } from './pack-steps.js';
import { removeIfEmpty, removeTree } from './removing.js';

/** Below this, a thread takes longer to start than it saves. */
const LEAST_BYTES = 8 * 1024 * 1024;
/** Packing a byte takes about as long as scanning this many. */
const EFFORT = 8;
/** Enough to keep the cores busy beside one large session, and a few seconds of work. */
const BATCH_BYTES = 512 * 1024 * 1024;

export const packStepOf = ({ steps }: Pick<Action, 'steps'>): { path: string } | undefined =>
  steps.find((step) => step.op === 'pack');

/**
 * How many unpacked bytes a batch of packs may have. Originals go only at its end, so it takes no more than would fit
 * uncompressed. On a nearly full disk each pack is then alone, and needs room only for itself.
 */
export function packBatchBytes(pack: string): number {
  return Math.min(BATCH_BYTES, roomAt(dirname(pack)) ?? 0);
}

interface Entry {
  action: Action;
  intent: IntentRecord;
}

/** For actions that are logged, and wait for no other. One that fails here is left to its own turn, which says why. */
export async function draftPacksAhead(
  entries: readonly Entry[],
  token: string,
  context: GuardContext,
  onBytes: OnBytes,
): Promise<Map<Action, PackDraft>> {
  const drafts = new Map<Action, PackDraft>();
  const bytes = sumBy(entries, ({ action }) => action.bytes);
  if (entries.length < 2 || bytes < LEAST_BYTES) return drafts;
  const ready = entries
    .toSorted((a, b) => b.action.bytes - a.action.bytes)
    .flatMap(({ action, intent }) =>
      tasksOf(intent, token).flatMap(({ step, draft }) => {
        if (step.op !== 'pack') return [];
        const prepare = (): string[] => {
          for (const guard of action.guards) if (guard.check === 'exists') checkGuard(guard, context);
          refuseLinks([dirname(draft)]);
          const stamps = stampsOf(step.trees);
          makeFolder(dirname(draft));
          return stamps;
        };
        const stamps = attempt(prepare);
        return stamps ? { action, intent, stamps, job: { draft, trees: step.trees } } : [];
      }),
    );
  const jobs = ready.map(({ job }) => job);
  let counted = 0;
  const digests = await runJobs('pack', jobs, EFFORT * bytes, (done) => {
    onBytes(sumBy(ready.slice(counted, done), ({ action }) => action.bytes));
    counted = done;
  });
  ready.forEach(({ action, intent, stamps }, at) => {
    const factsDigest = digests[at];
    if (factsDigest === undefined) discardPackDraft(intent, token);
    else drafts.set(action, { stamps, factsDigest });
  });
  return drafts;
}

export function discardPackDraft(intent: IntentRecord, token: string): void {
  for (const { draft } of tasksOf(intent, token)) removeTree(draft);
  removeIfEmpty(intent.makes);
}
