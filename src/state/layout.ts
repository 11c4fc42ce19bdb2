// Where saved state is kept. What runs could find out again, or do without, is in the state folder, and the rest
// beside the vault and the trash. Nothing is in both.
import { type Places, recordsDirOf } from '../model/places.js';

export type StateFolders = Pick<Places, 'stateDir' | 'dataDir'>;

/** One file each. `sessions` is in the state folder so that it outlives a vault that is deleted. */
const FILES = {
  clock: 'state',
  observations: 'state',
  sessions: 'state',
  holds: 'data',
  homes: 'data',
  tokens: 'data',
} as const;
export type FileKind = keyof typeof FILES;

/** A folder each, with a file for each session or path. */
export const FOLDER_KINDS = ['aliases', 'cleanup', 'marked', 'pins'] as const;
export type FolderKind = (typeof FOLDER_KINDS)[number];

export function fileOf(kind: FileKind, folders: StateFolders): string {
  return `${FILES[kind] === 'state' ? folders.stateDir : recordsDirOf(folders)}/${kind}.json`;
}

export const folderFor = (kind: FolderKind, folders: StateFolders): string => `${recordsDirOf(folders)}/${kind}`;
