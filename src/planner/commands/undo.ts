// `sessionctl undo`: which of a run's actions can be taken back.
import { cleanupTimeOf, daysInForce, daysInForceWith, NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import { changesOf } from '../../actions/new-action.js';
import { inverseOf, pathsOf } from '../../actions/undo.js';
import { isTranscriptOf } from '../../agents/names.js';
import { groupBy, sumBy } from '../../model/collections.js';
import { stampOf, treeBytes } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { type Draft, type Notice, isRoutineWork, type Work } from '../../model/plan.js';
import type { Session } from '../../model/session.js';
import { destinationOf, pathsChangedBy, subjectOf, takesAway } from '../../model/step.js';
import { profileOfPath, whyAway } from '../../model/store-of-path.js';
import type { JournalStep, LoggedAction, LoggedRun } from '../../model/stored/audit.js';
import { whyUnplaced } from '../../model/stored/relocation.js';
import { quoted, type Text, text } from '../../model/wording/text.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { trashedSessions } from './trashed-sessions.js';
import { basesAmong } from './undo-bases.js';
import { isRenewedExport, undoExports } from './undo-exports.js';

export interface History {
  run: LoggedRun;
  /** The runs since. */
  later: readonly LoggedRun[];
}

export const actionName = (run: LoggedRun, { number }: LoggedAction): string => `${run.run}.${number}`;
const doneIn = (runs: readonly LoggedRun[]): LoggedAction[] =>
  runs.flatMap(({ actions }) => actions.filter(({ result }) => result?.outcome === 'done'));

/** Whether an action of a later run matters to an undo. The others need not be kept in `History.later`. */
export function bearsOnEarlierRuns({ action, undoes, to }: LoggedAction): boolean {
  return action === 'protect' || undoes !== undefined || to !== undefined;
}

/** The run's actions that were done and are not undone yet. */
function standingActions({ run, later }: History): LoggedAction[] {
  const undone = new Set(doneIn(later).map(({ undoes }) => undoes));
  return doneIn([run]).filter(
    (action) => action.undoes === undefined && !isRenewedExport(action) && !undone.has(actionName(run, action)),
  );
}

/** Whether a plain `undo` stops at this run. It never looks past a deletion for good, though it cannot undo it. */
export function isWorthUndoing(history: History): boolean {
  return standingActions(history).some(({ action }) => !isRoutineWork(action));
}

export function planUndo(history: History, input: PlanInput): Work {
  const { inventory } = input;
  const { run } = history;
  const standing = standingActions(history).map((logged) => withoutErasedFiles(logged, inventory));
  // Upkeep is undone only if the run did nothing else: safety copies harm nothing, and may be all that is left.
  const isUpkeepOnly = doneIn([run]).every(({ action }) => isRoutineWork(action));
  const asked = standing.filter(({ action, profile }) => {
    if (action === 'mark') return isNeedless(profile, history);
    return isUpkeepOnly || (action !== 'export' && action !== 'protect' && action !== 'expire');
  });
  const lost = asked.filter(({ steps }) => steps.some(isIrreversible));
  const reversible = asked.filter(({ steps }) => !steps.some(isIrreversible));
  const obstacles = new Map(
    reversible.map((it) => [it, packedSince(it, run, inventory) ?? obstacleTo(it, run, inventory)]),
  );
  const bases = basesAmong(
    reversible.filter((it) => obstacles.get(it) === undefined),
    inventory,
  );
  const byObstacle = groupBy(reversible, (it) => (bases.needed.has(it) ? FORKED : obstacles.get(it)));
  const stillCopiedTo = new Set([...byObstacle].flatMap(([why, group]) => (why ? group.map(({ to }) => to) : [])));
  const stillNeeded = new Set(
    [...byObstacle].flatMap(([why, group]) => (why ? group.map(({ session }) => session?.id) : [])),
  );
  const chosen = (byObstacle.get(undefined) ?? []).filter(({ action, profile, session }) =>
    action === 'unpack' ? !stillNeeded.has(session?.id) : action !== 'mark' || !stillCopiedTo.has(profile),
  );

  const periods = periodsAfter(chosen, inventory);
  const undoing = { run, periods, mirrored: mirroredSince(history, inventory) };
  const drafts: Draft[] = [];
  for (const logged of chosen.toReversed()) {
    const awaits = [...changesOf(undoneBefore(logged, drafts)), ...bases.awaitedBy(logged)];
    drafts.push(inverseOf(logged, awaits, undoing, input));
  }

  const exported = standing.filter(({ action }) => action === 'export');
  const returning = drafts.filter(({ holds = [] }) => holds.length > 0);
  const exports = undoExports(exported, run.run, returning, inventory);

  const notices = [
    ...(lost.length > 0 ? [notice('undo-too-late', { run: run.run, actions: lost.length })] : []),
    ...[...byObstacle].flatMap(([why, group]) =>
      why === undefined ? [] : notice('undo-blocked', { run: run.run, actions: group.length, cause: why }),
    ),
    ...exposureNotices(periods, drafts, input),
    ...exports.notices,
  ];
  return { actions: buildActions([...drafts, ...exports.drafts], inventory), notices };
}

/** A backup's marker goes only after the copies into it, and a pack is made again only after what it was unpacked for. */
function undoneBefore({ action, profile, session }: LoggedAction, drafts: readonly Draft[]): Draft[] {
  if (action === 'mark') return drafts.filter(({ to }) => to === profile);
  return action === 'unpack' ? drafts.filter((draft) => draft.session?.id === session?.id) : [];
}

/** A deletion for good takes its session's files out of a sweep's trash entry. The others can still come back. */
function withoutErasedFiles(logged: LoggedAction, { probes }: Inventory): LoggedAction {
  if (logged.action !== 'sweep') return logged;
  const left = logged.steps.filter((step) => step.op !== 'move' || probes.treeAt(step.to));
  if (left.length === logged.steps.length || !left.some(({ op }) => op === 'move')) return logged;
  // The entry's list of files may have been written anew.
  return { ...logged, steps: left.map((step) => (step.op === 'write' ? { ...step, digest: undefined } : step)) };
}

/** The sessions whose safety copy this run or a later one made, by their transcript. An older one may be an archive. */
function mirroredSince({ run, later }: History, { sessions }: Inventory): Map<string | undefined, Session> {
  const made = new Set(
    doneIn([run, ...later]).flatMap(({ steps }) => steps.flatMap((step) => destinationOf(step) ?? [])),
  );
  const mirrored = sessions.filter(({ inVault }) => inVault && made.has(inVault.transcript.path));
  return new Map(mirrored.map((session) => [session.inProfile?.transcript.path, session]));
}

const FORKED = 'a fork that stays has its earlier turns in the session';
const PACKED_SINCE = text`a later run has packed the session, so use ${quoted('restore')}`;
const TRASHED_ANEW = text`a later run put the session in the trash anew, so use ${quoted('restore')}`;

/** The files that a plain archive moved are in a pack now, unless undoing this same run takes them out of it first. */
function packedSince(
  { action, session, profile }: LoggedAction,
  run: LoggedRun,
  { sessions }: Inventory,
): Text | undefined {
  if (action !== 'archive') return undefined;
  const packs = doneIn([run]).some((it) => it.session?.id === session?.id && it.steps.some(({ op }) => op === 'pack'));
  const isPacked = !packs && sessions.some((it) => it.id === session?.id && it.profile === profile && it.inVault?.pack);
  return isPacked ? PACKED_SINCE : undefined;
}

/** Why the action cannot be undone, as far as that is known before the executor tries. */
function obstacleTo(logged: LoggedAction, run: LoggedRun, inventory: Inventory): Text | undefined {
  const { probes, trash } = inventory;
  const moves = logged.steps.filter((step) => step.op === 'move');
  const away = whyUnplaced(logged) ?? whyAway(pathsOf(logged), inventory);
  if (away !== undefined) return away;
  if (logged.action === 'import' && !isAsImported(logged, inventory))
    return 'the session has been continued, packed or removed since';
  if (isFiledElsewhere(logged, run, inventory)) return 'the session is now in another project folder';
  if (moves.some(({ to }) => isWithin(to, trash.root) && !probes.treeAt(to))) {
    const isBack = trashedSessions(inventory).some(({ id }) => id === logged.session?.id);
    return isBack ? TRASHED_ANEW : 'the files have left the trash, by a restore or for good';
  }
  const problem = moves.map(({ to }) => probes.treeAt(to)?.problem).find((it) => it !== undefined);
  if (problem !== undefined) return problem;
  // Work that was done after a restore is nowhere else, and the trash expires.
  const hasGrown = moves.some(({ from, to, stamp }) => {
    const restored = isWithin(from, trash.root) ? probes.treeAt(to) : undefined;
    return restored && stamp !== undefined && extentIn(stampOf(restored)) !== extentIn(stamp);
  });
  return hasGrown || hasGrownSinceVault(logged, inventory)
    ? 'the session has changed since it was restored'
    : undefined;
}

/**
 * Whether the client now has the session in another project folder than the one that the action took it from or brought
 * it to. No step would clash, but the undo would file it twice, or take its side files from under it.
 */
function isFiledElsewhere({ session, steps }: LoggedAction, { time }: LoggedRun, inventory: Inventory): boolean {
  if (!session) return false;
  const handled = pathsChangedBy(steps).filter((path) => isTranscriptOf(path, session.id));
  const profiles = handled.flatMap((path) => profileOfPath(path, inventory) ?? []);
  // A copy that neither moved nor is new was already in its folder before the run.
  const isMovedOrNew = ({ relocations = [], startedAt = 0 }: Session): boolean =>
    relocations.length > 0 || startedAt > Date.parse(time);
  return inventory.sessions
    .filter((it) => it.id === session.id && isMovedOrNew(it))
    .flatMap(({ inProfile }) => inProfile?.transcript.path ?? [])
    .some((path) => !handled.includes(path) && profiles.some((it) => it === profileOfPath(path, inventory)));
}

/** The executor cannot tell that a session restored by hard link was continued: its twin in the vault grew with it. */
function hasGrownSinceVault({ action, steps, bytes }: LoggedAction, { probes }: Inventory): boolean {
  if (action !== 'restore') return false;
  const restored = steps.flatMap((step) => (step.op === 'copy' ? (probes.treeAt(step.to) ?? []) : []));
  return sumBy(restored, treeBytes) > bytes;
}

function isAsImported({ steps, bytes }: LoggedAction, { probes }: Inventory): boolean {
  const copies = steps.flatMap((step) => (step.op === 'copy' ? { ...step, tree: probes.treeAt(step.to) } : []));
  const grown = sumBy(copies, ({ tree, keeps }) => (tree && !keeps ? treeBytes(tree) : 0));
  return copies.every(({ tree }) => tree) && grown <= bytes;
}

/** A stamp's count of files and bytes. The rest of it changes when a restore touches the files. */
function extentIn(stamp: string): string {
  return stamp.split('-', 2).join('-');
}

function isIrreversible(step: JournalStep): boolean {
  return step.op === 'forget' || (step.op === 'erase' && (step.text ?? step.describes) === undefined);
}

/** A profile's marker goes only if no later run has copied there. The vault's stay. */
function isNeedless(profile: string | undefined, { later }: History): boolean {
  const standingLater = later.flatMap((run) => standingActions({ run, later }));
  return profile !== undefined && !standingLater.some(({ to }) => to === profile);
}

/** The built-in cleanup's period once the undo is done, by settings file. */
function periodsAfter(undone: readonly LoggedAction[], { profiles }: Inventory): Map<string, number | undefined> {
  const lowered = new Set(undone.flatMap(({ action, steps }) => (action === 'configure' ? steps.map(subjectOf) : [])));
  return new Map(
    profiles.map(({ cleanup }) => [
      cleanup.path,
      daysInForceWith(
        cleanup,
        lowered.has(cleanup.path) && cleanup.days === NEVER_DAYS ? cleanup.formerDays : cleanup.days,
      ),
    ]),
  );
}

/** Sessions have aged since the period was raised, and the built-in cleanup has no trash. */
function exposureNotices(
  periods: ReadonlyMap<string, number | undefined>,
  actions: readonly Draft[],
  { inventory, now }: PlanInput,
): Notice[] {
  const leaving = new Set(actions.flatMap(({ steps }) => steps.filter(takesAway).map(subjectOf)));
  return inventory.profiles.flatMap(({ name, primary, cleanup }): Notice | [] => {
    const days = periods.get(cleanup.path);
    if (days === undefined || days === daysInForce(cleanup)) return [];
    const exposed = inventory.sessions.filter(
      (session) =>
        session.profile === primary &&
        !leaving.has(session.inProfile?.transcript.path ?? '') &&
        cleanupTimeOf(session, days, inventory) < now,
    );
    const saved = exposed.filter(({ inVault }) => inVault).length;
    const figures = { profile: name, days, sessions: exposed.length, saved, settings: cleanup.path };
    return exposed.length === 0 ? [] : notice('cleanup-returns', figures);
  });
}
