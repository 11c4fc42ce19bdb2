// Each logged step has an inverse. No step overwrites, so the executor finds the conflicts.
import { stampOf } from '../model/files.js';
import type { Inventory } from '../model/inventory.js';
import { folderOf, isWithin } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { destinationOf, type Step, subjectOf, takesAway } from '../model/step.js';
import { profileOfPath } from '../model/store-of-path.js';
import type { JournalStep, LoggedAction, LoggedRun } from '../model/stored/audit.js';
import type { PlanInput } from '../rules/world.js';
import { expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { idleGuard, newAction } from './new-action.js';
import { unmirrorSteps } from './safety-copy.js';

const SESSION_REMOVALS: ReadonlySet<LoggedAction['action']> = new Set(['prune', 'archive', 'retire']);

export function pathsOf({ steps }: Pick<LoggedAction, 'steps'>): string[] {
  return steps.flatMap((step) => [subjectOf(step), destinationOf(step) ?? subjectOf(step)]);
}

/** What is the same for all actions of one undo. */
export interface Undoing {
  run: LoggedRun;
  /** By transcript: the sessions whose safety copy is no older than the run. */
  mirrored: ReadonlyMap<string | undefined, Session>;
  /** By settings file: the built-in cleanup's period once the undo is done. */
  periods: ReadonlyMap<string, number | undefined>;
}

export function inverseOf(
  logged: LoggedAction,
  awaits: readonly string[],
  { run, mirrored, periods }: Undoing,
  input: PlanInput,
): Draft {
  const { inventory } = input;
  const { action, rule, session, profile, to, bytes } = logged;
  // A forced handoff drops safety copies and then replaces their twins, so they cannot be made again from those. The
  // next `apply` makes new ones.
  const isUnmirroring = (step: JournalStep): boolean =>
    action === 'handoff' && step.op === 'drop' && isWithin(step.path, inventory.vault.root);
  const inverted = logged.steps.filter((step) => !isUnmirroring(step));
  const steps = inverted.toReversed().flatMap((step) => (action === 'import' ? invertImport : invert)(step, inventory));
  const touched = new Set(pathsOf({ steps: inverted }));
  // A safety copy made since would outlive its original, and pass for a vanished session.
  const unmirror = steps.flatMap((step) => {
    const leaving = takesAway(step) ? mirrored.get(subjectOf(step)) : undefined;
    return leaving?.inVault && !touched.has(leaving.inVault.transcript.path) ? unmirrorSteps(leaving, inventory) : [];
  });
  const returns = SESSION_REMOVALS.has(action) || action === 'pack' || action === 'sweep';
  const holds = !returns ? [] : session ? [session.id] : steps.flatMap((step) => (step.op === 'move' ? step.to : []));
  return newAction({
    type: 'undo',
    rule,
    reason: `${action} in run ${run.run}`,
    session: session ?? undefined,
    profile,
    to,
    bytes,
    effect: 'moved',
    steps: [...unmirror, ...steps, ...(returns ? refreshSteps(steps, periods, input) : [])],
    // A pin is no file of its session, which may well be open.
    guards: session && action !== 'pin' && action !== 'unpin' ? [idleGuard(session.id)] : [],
    vacate: [...logged.makes, ...unmirror.map((step) => folderOf(subjectOf(step)))],
    holds,
    allowsPacking: action === 'prune' || undefined,
    awaits,
    undoes: `${run.run}.${logged.number}`,
  });
}

/** The source may be gone by now, so what came from it goes to the trash. */
function invertImport(step: JournalStep, inventory: Inventory): Step[] {
  const path = destinationOf(step);
  const isRecord = step.op === 'write' && !isWithin(step.path, inventory.vault.root);
  if (path === undefined || step.op === 'move' || isRecord) return invert(step, inventory);
  const tree = inventory.probes.treeAt(path);
  return [{ op: 'trash', path, stamp: tree && stampOf(tree) }];
}

function invert(step: JournalStep, { probes, trash }: Inventory): Step[] {
  switch (step.op) {
    case 'copy':
      return [{ op: 'drop', path: step.to, twin: step.from }];
    case 'move': {
      if (!isWithin(step.from, trash.root)) return [{ op: 'move', from: step.to, to: step.from }];
      // A restored tree goes back as a new trash entry, so that it gets the full trash time.
      const restored = probes.treeAt(step.to);
      return [{ op: 'trash', path: step.to, stamp: restored && stampOf(restored) }];
    }
    case 'drop':
      return [{ op: 'copy', from: step.twin, to: step.path, link: step.was?.linked, prefix: step.was }];
    case 'pack':
      return [{ op: 'unpack', path: step.path, trees: step.trees.map((tree) => ({ ...tree, stamp: undefined })) }];
    case 'unpack':
      return [{ op: 'pack', path: step.path, trees: step.trees }];
    case 'describe':
      return [{ op: 'erase', path: step.path, describes: step.pack }];
    case 'erase':
      if (step.describes !== undefined) return [{ op: 'describe', path: step.path, pack: step.describes }];
      return isWithin(step.path, trash.root) ? [] : [{ op: 'write', path: step.path, text: step.text ?? '' }];
    case 'write':
      // The pack that a file was salvaged from may have gone since.
      return [{ op: step.salvaged ? 'trash' : 'erase', path: step.path, digest: step.digest }];
    case 'period':
      return [{ ...step, from: step.to, to: step.from }];
    case 'touch':
    case 'forget':
      return [];
  }
}

/** Touches what comes back, if the built-in cleanup would otherwise delete it within days. */
function refreshSteps(
  steps: readonly Step[],
  periods: ReadonlyMap<string, number | undefined>,
  { inventory, now }: PlanInput,
): Step[] {
  const arriving = steps.flatMap((step) => {
    if (step.op !== 'move' && step.op !== 'copy') return [];
    const profile = profileOfPath(step.to, inventory);
    return profile
      ? { to: step.to, files: inventory.probes.treeAt(step.from)?.files ?? [], days: periods.get(profile.cleanup.path) }
      : [];
  });
  return arriving.some(({ files, days }) => expiresSoon(files, days, now))
    ? touchSteps(arriving.map(({ to }) => to))
    : [];
}
