import type { ActionType, SessionRef } from '../plan.js';
import type { Safety } from '../policy.js';
import type { FolderRoles } from './folder-roles.js';

export interface TrashedPath {
  /** Where it was. */
  from: string;
  /** Where it is, from the entry's folder. */
  stored: string;
}

/** The content of an entry's `entry.json`. */
export interface TrashManifest {
  format: number;
  run: string;
  time: string;
  /** The `trashFor` of the run that put it there, in milliseconds. */
  keptFor: number;
  action: ActionType;
  rule: string | null;
  session: SessionRef | null;
  bytes: number;
  paths: TrashedPath[];
  /** The folders that the paths were in. Version 0.1 did not write it. */
  folders?: FolderRoles;
}

/** What one action moved to the trash. */
export interface TrashEntry extends TrashManifest {
  folder: string;
  /** Set by `relocatedTrash`: a path that has no place today. */
  unplaced?: string;
}

export interface TrashIndex {
  root: string;
  /** Oldest first. With `before`, only those of runs that started before that time. */
  entries(before?: number): readonly TrashEntry[];
}

/** A one-off policy that is silent about the trash must not cut short what another has promised. */
export function stayOf({ keptFor }: TrashManifest, { trashFor, statesTrashFor }: Safety): number {
  return !statesTrashFor && keptFor > trashFor ? keptFor : trashFor;
}

export function expiryOf(entry: TrashManifest, safety: Safety): number {
  return Date.parse(entry.time) + stayOf(entry, safety);
}

/** The name of a run's folder in the trash. It starts with the time, so that expiry need not open what is fresh. */
export function trashFolderName(time: string, token: string): string {
  return `${time.replaceAll(':', '')}-${token}`;
}

export function timeOfTrashFolder(name: string): number {
  return Date.parse(name.replace(/^(.{10}T\d\d)(\d\d)(\d\d\.\d{3}Z)-.*/, '$1:$2:$3'));
}

/** Whether something took its place on purpose: by `restore --force`, or when a loss was accepted. */
export const wasSetAside = ({ action }: Pick<TrashManifest, 'action'>): boolean =>
  action === 'restore' || action === 'release';
