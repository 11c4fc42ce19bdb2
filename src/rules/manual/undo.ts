// `sessionctl undo`. Each logged step has an inverse, and no step overwrites, so the executor finds the conflicts.
import type { JournalStep, LoggedAction, LoggedRun } from '../../model/audit.js';
import type { Inventory } from '../../model/inventory.js';
import { folderOf, isWithin } from '../../model/paths.js';
import { type Action, type Notice, UPKEEP, type Work } from '../../model/plan.js';
import type { Session } from '../../model/session.js';
import { destinationOf, type Step, subjectOf } from '../../model/step.js';
import { count } from '../../model/units.js';
import { NEVER_DAYS } from '../cleanup.js';
import { expiresSoon, touchSteps } from '../freshness.js';
import { unmirrorSteps } from '../vault.js';
import type { Setting } from '../world.js';
import { profileHolding, whyAway } from './restore.js';

export interface History {
  run: LoggedRun;
  /** The runs since. */
  later: readonly LoggedRun[];
}

const nameOf = (run: LoggedRun, { number }: LoggedAction): string => `${run.run}.${number}`;
const doneIn = (runs: readonly LoggedRun[]): LoggedAction[] =>
  runs.flatMap(({ actions }) => actions.filter(({ result }) => result?.outcome === 'done'));

/** The run's actions that were done and are not undone yet. */
export function standingActions({ run, later }: History): LoggedAction[] {
  const undone = new Set(doneIn(later).map(({ undoes }) => undoes));
  return doneIn([run]).filter((action) => action.undoes === undefined && !undone.has(nameOf(run, action)));
}

/** Whether a plain `undo` stops at this run. It never looks past a deletion for good, though it cannot undo it. */
export function isWorthUndoing(history: History): boolean {
  return standingActions(history).some(({ action }) => !UPKEEP.has(action));
}

export function planUndo(history: History, setting: Setting): Work {
  const { inventory } = setting;
  const standing = standingActions(history);
  const lost = standing.filter(({ steps, action }) => action !== 'expire' && steps.some(isIrreversible));
  // Safety copies harm nothing and may be all that is left, so they go only when they are all that was asked about.
  const keepsVault = isWorthUndoing(history);
  const chosen = standing.filter(
    (it) =>
      !it.steps.some(isIrreversible) &&
      !(keepsVault && it.action === 'protect') &&
      (it.action !== 'mark' || isNeedless(it, history)),
  );

  const sessions = new Map(
    inventory.sessions.flatMap((session) =>
      session.inProfile ? [[session.inProfile.transcript.path, session] as const] : [],
    ),
  );
  const notices: Notice[] =
    lost.length === 0
      ? []
      : [
          {
            kind: 'irreversible',
            message: `${count(lost.length, 'action')} of run ${history.run.run} deleted for good, and cannot be undone.`,
          },
        ];
  const periods = periodsAfter(chosen, inventory);
  const actions: Action[] = [];
  const absences = new Set<string>();
  for (const logged of chosen.toReversed()) {
    const away = pathsOf(logged)
      .map((path) => whyAway(path, inventory))
      .find((why) => why !== undefined);
    if (away !== undefined) {
      absences.add(away);
      continue;
    }
    const action = inverseOf(logged, history.run, sessions, inventory);
    action.steps.push(...refreshSteps(action, periods, setting));
    // A profile stays a backup while a copy in it does.
    if (logged.action === 'mark') action.needs = actions.filter(({ to }) => to === logged.profile);
    actions.push(action);
  }
  for (const away of absences) notices.push({ kind: 'conflict', message: `Some actions are not undone: ${away}.` });
  return { actions, notices };
}

function pathsOf({ steps }: LoggedAction): string[] {
  return steps.flatMap((step) => [subjectOf(step), destinationOf(step) ?? subjectOf(step)]);
}

function isIrreversible(step: JournalStep): boolean {
  return step.op === 'erase' && step.text === undefined;
}

/** A profile's marker goes only if no later run has copied there. The vault's stay. */
function isNeedless({ profile }: LoggedAction, { later }: History): boolean {
  const standingLater = later.flatMap((run) => standingActions({ run, later }));
  return profile !== undefined && !standingLater.some(({ to }) => to === profile);
}

function inverseOf(
  logged: LoggedAction,
  run: LoggedRun,
  sessions: ReadonlyMap<string, Session>,
  inventory: Inventory,
): Action {
  const { action, rule, session, profile, to, bytes } = logged;
  const steps = logged.steps.toReversed().flatMap((step) => invert(step, inventory.trash.root));
  const touched = new Set(pathsOf(logged));
  // A safety copy made since would outlive its original, and pass for a vanished session.
  const unmirror = steps.flatMap((step) => {
    const leaving = step.op === 'copy' || step.op === 'write' ? undefined : sessions.get(subjectOf(step));
    return leaving?.inVault && !touched.has(leaving.inVault.transcript.path) ? unmirrorSteps(leaving, inventory) : [];
  });
  const returns = action === 'prune' || action === 'archive' || action === 'retire' || action === 'sweep';
  return {
    type: 'undo',
    rule,
    reason: `${action} in run ${run.run}`,
    session: session ?? undefined,
    profile,
    to,
    bytes,
    effect: 'moved',
    steps: [...unmirror, ...steps],
    guards: session ? [{ check: 'idle', ids: [session.id] }] : [],
    needs: [],
    vacate: [...logged.makes, ...unmirror.map((step) => folderOf(subjectOf(step)))],
    holds: !returns ? [] : session ? [session.id] : steps.flatMap((step) => (step.op === 'move' ? step.to : [])),
    undoes: nameOf(run, logged),
  };
}

function invert(step: JournalStep, trashRoot: string): Step[] {
  switch (step.op) {
    case 'copy':
      return [{ op: 'drop', path: step.to, twin: step.from }];
    case 'move':
      // What was restored goes back as a new entry, with all its time ahead of it.
      return [
        isWithin(step.from, trashRoot) ? { op: 'trash', path: step.to } : { op: 'move', from: step.to, to: step.from },
      ];
    case 'drop':
      return [{ op: 'copy', from: step.twin, to: step.path, link: step.was?.linked, prefix: step.was }];
    case 'erase':
      return isWithin(step.path, trashRoot) ? [] : [{ op: 'write', path: step.path, text: step.text ?? '' }];
    case 'write':
      return [{ op: 'erase', path: step.path, digest: step.digest }];
    case 'period':
      return [{ ...step, from: step.to, to: step.from }];
    case 'touch':
      return [];
  }
}

/** By settings file. */
function periodsAfter(undone: readonly LoggedAction[], { profiles }: Inventory): Map<string, number | undefined> {
  const lowered = new Set(undone.flatMap(({ action, steps }) => (action === 'configure' ? steps.map(subjectOf) : [])));
  return new Map(
    profiles.map(({ cleanup }) => [
      cleanup.path,
      lowered.has(cleanup.path) && cleanup.days === NEVER_DAYS ? cleanup.formerDays : cleanup.days,
    ]),
  );
}

/** What comes back must not fall to the built-in cleanup before its owner has seen it. */
function refreshSteps(
  { steps, holds = [] }: Action,
  periods: ReadonlyMap<string, number | undefined>,
  { inventory, now }: Setting,
): Step[] {
  const arriving = steps.flatMap((step) => {
    if (holds.length === 0 || (step.op !== 'move' && step.op !== 'copy')) return [];
    const profile = profileHolding(step.to, inventory);
    return profile
      ? { to: step.to, files: inventory.probes.treeAt(step.from)?.files ?? [], days: periods.get(profile.cleanup.path) }
      : [];
  });
  return arriving.some(({ files, days }) => expiresSoon(files, days, now))
    ? touchSteps(arriving.map(({ to }) => to))
    : [];
}
