// The one reader and the one writer of saved state. A record of a `FolderKind` is written by steps of an action instead,
// so that it is logged, committed and undone with that.
import { lastSegment, folderOf } from '../model/paths.js';
import { parseAs } from '../model/stored/checked-records.js';
import { emptyLedger, type Ledger } from '../model/stored/ledger.js';
import type { StoredRecords } from '../model/stored/record-types.js';
import { readText, replaceDurably } from '../system/durable-files.js';
import { namesIn } from '../system/trees.js';
import { type FileKind, fileOf, type FolderKind, folderFor, type StateFolders } from './layout.js';
import type { Lock } from './lock.js';
import { findFormerState } from './migration.js';
import { stateText } from './record-files.js';

/** Until a real run has migrated an earlier release's state, it is read as if that had happened. */
export class StateReader {
  private readonly former;

  constructor(readonly folders: StateFolders) {
    this.former = findFormerState(folders);
  }

  read<K extends FileKind>(kind: K): StoredRecords[K] | undefined {
    const path = fileOf(kind, this.folders);
    return parseAs(kind, this.textAt(path), path);
  }

  /** Without `.json`. */
  namesOf(kind: FolderKind): string[] {
    const folder = folderFor(kind, this.folders);
    const awaited = [...(this.former?.keys() ?? [])].filter((path) => folderOf(path) === folder).map(lastSegment);
    const names = new Set([...namesIn(folder), ...awaited]);
    return [...names].flatMap((name) => (name.endsWith('.json') ? name.slice(0, -'.json'.length) : []));
  }

  readNamed<K extends Exclude<FolderKind, 'pins'>>(kind: K, name: string): StoredRecords[K] | undefined {
    const path = `${folderFor(kind, this.folders)}/${name}.json`;
    return parseAs(kind, this.textAt(path), path);
  }

  private textAt(path: string): string | undefined {
    return readText(path) ?? this.former?.get(path)?.text();
  }
}

/** Whoever holds the lock. Nobody else writes. */
export interface Holder {
  places: StateFolders;
  lock: Lock;
}

/** Replaces a record by what `change` makes of it. One that comes out the same is not written. */
export function updateState<K extends FileKind>(
  { places, lock }: Holder,
  kind: K,
  change: (before: StoredRecords[K] | undefined) => StoredRecords[K],
): void {
  const path = fileOf(kind, places);
  const stored = readText(path);
  const text = stateText(change(parseAs(kind, stored ?? findFormerState(places)?.get(path)?.text(), path)));
  if (text === stored) return;
  lock.confirm();
  replaceDurably(path, text);
}

export function editLedger(holder: Holder, edit: (ledger: Ledger) => void): void {
  updateState(holder, 'sessions', (ledger = emptyLedger()) => {
    edit(ledger);
    return ledger;
  });
}
