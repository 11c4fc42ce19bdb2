// The sessions that only the vault holds. The list is in the state folder, so that it outlives a vault that is deleted.
import { statSync } from 'node:fs';
import { isRecord, memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { type Inventory, profileNamed } from '../model/inventory.js';
import type { Action, Result } from '../model/plan.js';
import type { LastCopies, LastCopy } from '../model/stored/last-copy.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';

export function readLastCopies(stateDir: string): LastCopies {
  const file = `${stateDir}/only-in-vault.json`;
  const sessions = readRecordFile(file)?.sessions;
  const entries = Object.entries(isRecord(sessions) ? sessions : {});
  return { file, byId: new Map(entries.filter((entry): entry is [string, LastCopy] => isRecord(entry[1]))) };
}

/** Before a run. It leaves out what the run may take from the vault, or a crash would pass for a loss. */
export function noteLastCopies(stateDir: string, inventory: Inventory, actions: readonly Action[]): void {
  const archivedIn = archivedCopies(inventory);
  update(stateDir, (copies) => {
    for (const { id, standing } of inventory.sessions) if (standing === 'present') copies.delete(id);
    for (const { id, profile, standing, purged } of inventory.sessions) {
      if (standing === 'archived') copies.set(id, archivedIn(profile));
      else if (standing === 'vanished' && !purged) copies.set(id, { profile });
    }
    for (const { session, type } of actions) if (session && type !== 'expire') copies.delete(session.id);
  });
}

/** After a run. */
export function noteArchived(stateDir: string, inventory: Inventory, results: readonly Result[]): void {
  const archivedIn = archivedCopies(inventory);
  update(stateDir, (copies) => {
    for (const { action, outcome } of results) {
      const { session, type } = action;
      if (session && (type === 'archive' || type === 'pack') && outcome === 'done')
        copies.set(session.id, archivedIn(session.profile));
    }
  });
}

function archivedCopies(inventory: Inventory): (profile: string) => LastCopy {
  return memoize((profile: string) => ({
    profile,
    labelledAt: attempt(() => statSync(profileNamed(inventory, profile).vaultLabel.path).mtimeMs),
  }));
}

function update(stateDir: string, change: (copies: Map<string, LastCopy>) => void): void {
  const { file, byId } = readLastCopies(stateDir);
  const copies = new Map(byId);
  change(copies);
  const isSame =
    copies.size === byId.size && [...copies].every(([id, it]) => JSON.stringify(it) === JSON.stringify(byId.get(id)));
  if (!isSame) writeRecordFile(file, { sessions: Object.fromEntries(copies) });
}
