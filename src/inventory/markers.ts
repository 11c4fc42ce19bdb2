// Tells a folder that is really here from the empty mount point of its disk.
import { readdirSync } from 'node:fs';
import { TRANSCRIPT_FOLDERS } from '../agents/names.js';
import { attempt, errorCode, isDenied } from '../model/errors.js';
import type { Marker } from '../model/inventory.js';
import { parseAs } from '../model/stored/checked-records.js';
import type { RecordKind, StoredRecords } from '../model/stored/record-types.js';
import { MARKER_FILE } from '../model/stored/records.js';
import type { SavedState } from '../model/stored/saved-state.js';
import { fileAt, isFolder, isLink, readSmallFile, realPathOf } from '../system/trees.js';
import type { Directories } from './projects/folder-state.js';

export interface Presence {
  online: boolean;
  exists: boolean;
  marker: Marker;
}

export interface Surroundings {
  saved: SavedState;
  directories: Directories;
}

/** Undefined also for a file that cannot be read. */
export function readRecord<K extends RecordKind>(kind: K, path: string): StoredRecords[K] | undefined {
  return parseAs(kind, attempt(() => readSmallFile(path))?.toString(), path);
}

/** `usual`: the folder is made on first use, unless it is a link to somewhere else. */
export function presenceOf(folder: string, usual: boolean, { saved, directories }: Surroundings): Presence {
  const record = saved.marked(folder);
  const known = { recordPath: record.path, recorded: record.fields !== undefined };
  const mayTouch = directories.mayTouch(folder);
  const denial = mayTouch ? denialAt(folder) : undefined;
  if (!mayTouch || denial !== undefined) {
    const marker = { ...known, path: `${folder}/${MARKER_FILE}`, file: undefined, backup: false, removable: true };
    return { online: false, exists: false, marker: { ...marker, denial } };
  }
  const path = `${realPathOf(folder)}/${MARKER_FILE}`;
  const file = attempt(() => fileAt(path));
  const exists = isFolder(folder);
  const removable = !usual || isLink(folder);
  // A marker that cannot be read may be the one that protects a backup.
  const stored = file && readRecord('marker', path);
  const backup = file !== undefined && stored?.backup !== false;
  const isDangling = TRANSCRIPT_FOLDERS.some((name) => isLink(`${folder}/${name}`) && !isFolder(`${folder}/${name}`));
  const online = !isDangling && (!removable || (exists && (file !== undefined || !known.recorded)));
  return { online, exists, marker: { ...known, path, file, backup, removable, home: stored?.home } };
}

/** The error's code, when the system does not let this process into the folder. */
function denialAt(folder: string): string | undefined {
  try {
    readdirSync(folder);
    return undefined;
  } catch (error) {
    return isDenied(error) ? errorCode(error) : undefined;
  }
}
