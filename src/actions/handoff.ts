// Copying a session into another profile, for a rule and for the typed command.
import { isTranscript } from '../agents/names.js';
import { Refusal } from '../model/errors.js';
import { isInProjects, retiredPathOf } from '../model/slots.js';
import { sumBy } from '../model/collections.js';
import { type FileInfo, isSameInode, treeBytes } from '../model/files.js';
import type { Draft } from '../model/plan.js';
import { type Item, mainCopy, storedItems } from '../model/session.js';
import { plannedStamp, transcriptSlotOf } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import type { PlanInput } from '../rules/world.js';
import { expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { type Arrival, copySteps, isWanted } from './copies/arrivals.js';
import { StayingSessions } from './copies/staying-sessions.js';
import { itemPathsOf, type Transfer } from './copies/transfer.js';
import { actionOn, idleGuard, type Labels } from './new-action.js';
import { removalStep } from './prune.js';
import { unmirrorSteps } from './safety-copy.js';

export interface CopyOptions {
  /**
   * The target's cleanup period. For a rule it is the period after the run's takeover; the typed command takes nothing
   * over.
   */
  cleanupDays: number | undefined;
  /**
   * Whether to touch the files that the target has already, to put off its cleanup. Only the typed command does, as a
   * rule would do it on every run.
   */
  refreshesAll?: boolean;
  /** Retire a transcript in the target that has work of its own. No rule does. */
  replaces?: boolean;
}

export function copyAction(transfer: Transfer, labels: Labels, options: CopyOptions, input: PlanInput): Draft {
  const { source, target, existing, folder } = transfer;
  const { inventory, now } = input;
  const [first, ...side] = transfer.arrivals;
  const displaced = options.replaces ? first?.existing : undefined;
  const arrivals: Arrival[] =
    displaced && first ? [{ ...first, existing: undefined, fate: 'new' }, ...side] : transfer.arrivals;
  const files = arrivals.filter(isWanted).map(({ file }) => file);
  const kept = options.refreshesAll ? arrivals.flatMap((it) => (isWanted(it) ? [] : (it.existing ?? []))) : [];
  const retiredPath = retiredPathOf(target.store.locate(transcriptSlotOf(mainCopy(source)), folder));
  return actionOn(source, {
    type: 'handoff',
    ...labels,
    to: target.name,
    bytes: sumBy(files, (file) => file.size),
    effect: 'copied',
    steps: [
      ...(displaced && existing ? unmirrorSteps(existing, inventory) : []),
      ...(displaced ? retireSteps(displaced, retiredPath, input) : []),
      ...copySteps(arrivals, inventory.probes, false),
      ...(expiresSoon([...files, ...kept], options.cleanupDays, now) ? touchSteps(itemPathsOf(transfer)) : []),
    ],
    guards: displaced || first?.fate === 'newer' ? [idleGuard(source.id)] : [],
    // Side files are of no use without the transcript, which an earlier copy may be bringing.
    awaits: first && [first.to],
  });
}

/** An earlier retired transcript may be the only copy of something, so it goes to the trash. */
function retireSteps(transcript: FileInfo, retiredPath: string, { inventory }: PlanInput): Step[] {
  const earlier = inventory.probes.treeAt(retiredPath);
  const stamp = plannedStamp({ files: [transcript] });
  const move: Step = { op: 'move', from: transcript.path, to: retiredPath, stamp };
  return earlier ? [removalStep(earlier, false), move] : [move];
}

/** Ends a typed move: the transcript stays under its retired name. A rule's move trashes it instead, with `Remover`. */
export function retireAction({ source, target, arrivals }: Transfer, labels: Labels, input: PlanInput): Draft {
  const { inventory } = input;
  const { transcript, items } = mainCopy(source);
  const staying = new StayingSessions(inventory.sessions.filter((session) => session !== source));
  // Through a linked folder both profiles see one file, so taking it from the source would take it from the target.
  const lacksOwnCopy = ({ fate, file, existing }: Arrival): boolean =>
    fate === 'diverged' || (existing !== undefined && isSameInode(file, existing));
  const uncopied = new Set(arrivals.slice(1).flatMap((arrival) => (lacksOwnCopy(arrival) ? arrival.item.slot : [])));
  const stays = (item: Item): boolean => uncopied.has(item.slot) || staying.share(item, source);
  // Only in a project folder would a later scan know the retired name. Elsewhere the transcripts go to the trash.
  const isRetired = isInProjects(transcriptSlotOf(mainCopy(source)));
  if (!isRetired && items.some((item) => isTranscript(item.path) && stays(item)))
    throw new Refusal(`${target.name} has other work of this session. Pass --copy to leave it in place.`);
  const going = items
    .filter(
      (item) =>
        (item.role === 'side' || item.role === 'keyed' || (item.role === 'transcript' && !isRetired)) && !stays(item),
    )
    .flatMap((item) => staying.unborrowedPartsOf(item));
  const verified = arrivals.filter(({ item }) => !uncopied.has(item.slot));
  return actionOn(source, {
    type: 'retire',
    ...labels,
    to: target.name,
    bytes: sumBy(going, treeBytes),
    effect: 'trashed',
    steps: [
      ...(isRetired ? retireSteps(transcript, retiredPathOf(transcript.path), input) : []),
      ...[...going, ...storedItems(source.inVault)].map((item) => removalStep(item, false)),
    ],
    guards: [
      idleGuard(source.id),
      ...verified.map(({ to, file }) => ({ check: 'holds' as const, holder: to, of: file.path })),
    ],
  });
}
