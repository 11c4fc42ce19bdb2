// Where a path that the log or the trash has stored is today. Homes get renamed and copied, and profiles move.
import { memoize } from '../collections.js';
import { isWithin, rebase } from '../paths.js';
import type { JournalStep, LoggedAction, LoggedRun } from './audit.js';
import type { FolderRoles } from './folder-roles.js';
import { foldersOfOldEntry, foldersOfOldRun } from './format-1-paths.js';
import type { TrashEntry, TrashIndex } from './trash.js';

export interface Today {
  folders: FolderRoles;
  formerHomes: readonly string[];
  /** Whether a folder that a record names is still in use. By default, when it is one of `folders`. */
  serves?: (folder: string) => boolean;
}

/** Undefined for a path that has no place today. */
type Placer = (path: string) => string | undefined;

/** A folder is looked for at the same path from today's home, and then by its role, which has a profile's name. */
function placer(then: FolderRoles, today: Today): Placer {
  const { folders, serves = (folder: string): boolean => Object.values(folders).includes(folder) } = today;
  const { home, ...stores } = then;
  const fromHome = (path: string): string =>
    home !== undefined && folders.home !== undefined ? rebase(path, home, folders.home) : path;
  const moves = Object.entries(stores)
    // Up to format 2 the records were in the state folder, which is still there.
    .map(([role, from]) => ({ from, to: role !== 'state' && serves(fromHome(from)) ? fromHome(from) : folders[role] }))
    .sort((a, b) => b.from.length - a.from.length);
  return (path) => {
    const holders = moves.filter(({ from }) => isWithin(path, from));
    if (!holders[0]) return fromHome(path);
    // Only the innermost folder counts: the folder of all profiles outlasts one that was renamed.
    const { from, to } = holders.find((it) => it.from === holders[0]?.from && it.to !== undefined) ?? holders[0];
    return to === undefined ? undefined : rebase(path, from, to);
  };
}

/** Inferred folders may be incomplete, so a path outside them has a place only in a folder of today. */
function placerOfInferred(then: FolderRoles, today: Today): Placer {
  const place = placer(then, today);
  const known = Object.values(today.folders);
  return (path) => {
    const placed = place(path);
    const isSure = Object.entries(then).some(([role, folder]) => role !== 'home' && isWithin(path, folder));
    return placed !== undefined && (isSure || known.some((folder) => isWithin(placed, folder))) ? placed : undefined;
  };
}

export function relocatedTrash(trash: TrashIndex, today: Today): TrashIndex {
  const entries = memoize((before?: number) => trash.entries(before).map((entry) => relocateEntry(entry, today)));
  return { ...trash, entries };
}

function relocateEntry(entry: TrashEntry, today: Today): TrashEntry {
  const place = entry.folders
    ? placer(entry.folders, today)
    : placerOfInferred(foldersOfOldEntry(entry, today.formerHomes), today);
  return {
    ...entry,
    paths: entry.paths.map(({ from, stored }) => ({ from: place(from) ?? from, stored })),
    unplaced: entry.paths.find(({ from }) => place(from) === undefined)?.from,
  };
}

export function relocateRun(run: LoggedRun, today: Today): LoggedRun {
  const place = run.folders
    ? placer(run.folders, today)
    : placerOfInferred(foldersOfOldRun(run, today.formerHomes), today);
  const disks = Object.entries(run.disks).map(([root, proof]) => [place(root) ?? root, place(proof) ?? proof] as const);
  return {
    ...run,
    disks: Object.fromEntries(disks),
    actions: run.actions.map((action) => relocateAction(action, place)),
  };
}

function relocateAction(action: LoggedAction, place: Placer): LoggedAction {
  const unplaced: string[] = [];
  const placeOrNote = (path: string): string => {
    const placed = place(path);
    if (placed === undefined) unplaced.push(path);
    return placed ?? path;
  };
  const steps = action.steps.map((step) => withPaths(step, placeOrNote));
  const placeAll = (folders: readonly string[]): string[] => folders.flatMap((folder) => place(folder) ?? []);
  return { ...action, steps, makes: placeAll(action.makes), vacates: placeAll(action.vacates), unplaced: unplaced[0] };
}

function withPaths(step: JournalStep, change: (path: string) => string): JournalStep {
  if (step.op === 'copy' || step.op === 'move') return { ...step, from: change(step.from), to: change(step.to) };
  if (step.op === 'pack' || step.op === 'unpack') {
    const trees = step.trees.map((tree) => ({ ...tree, path: change(tree.path) }));
    return { ...step, path: change(step.path), trees };
  }
  if (step.op === 'describe') return { ...step, path: change(step.path), pack: change(step.pack) };
  if (step.op === 'erase' && step.describes !== undefined)
    return { ...step, path: change(step.path), describes: change(step.describes) };
  if (step.op === 'drop') return { ...step, path: change(step.path), twin: change(step.twin) };
  return { ...step, path: change(step.path) };
}

/** Why nothing may be written for a record with such a path. */
export function whyUnplaced({ unplaced }: { unplaced?: string }): string | undefined {
  return unplaced === undefined
    ? undefined
    : `${unplaced} is in no profile that is known today. Declare its profile under "profiles", with the name that it had`;
}
