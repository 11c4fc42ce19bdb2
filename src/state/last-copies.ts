// The sessions that only the vault holds. The list is in the state folder, so that it outlives a vault that is deleted.
import { isRecord } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { Action, Result } from '../model/plan.js';
import { readRecordFile, writeRecordFile } from './disk.js';

export const lastCopiesFile = (stateDir: string): string => `${stateDir}/only-in-vault.json`;

/** The profile of each, by id. */
export function readLastCopies(stateDir: string): Map<string, string> {
  const sessions = readRecordFile(lastCopiesFile(stateDir))?.sessions;
  return new Map(Object.entries(isRecord(sessions) ? sessions : {}).map(([id, profile]) => [id, String(profile)]));
}

/** Before a run. It leaves out what the run may take from the vault, or a crash would pass for a loss. */
export function noteLastCopies(stateDir: string, { sessions }: Inventory, actions: readonly Action[]): void {
  update(stateDir, (copies) => {
    for (const { id, standing } of sessions) if (standing === 'present') copies.delete(id);
    for (const { id, profile, standing, purged } of sessions)
      if (standing === 'archived' || (standing === 'vanished' && !purged)) copies.set(id, profile);
    for (const { session, type } of actions) if (session && type !== 'expire') copies.delete(session.id);
  });
}

/** After a run. */
export function noteArchived(stateDir: string, results: readonly Result[]): void {
  update(stateDir, (copies) => {
    for (const { action, outcome } of results) {
      const { session, type } = action;
      if (session && type === 'archive' && outcome === 'done') copies.set(session.id, session.profile);
    }
  });
}

function update(stateDir: string, change: (copies: Map<string, string>) => void): void {
  const copies = readLastCopies(stateDir);
  const before = String([...copies].sort());
  change(copies);
  if (String([...copies].sort()) !== before)
    writeRecordFile(lastCopiesFile(stateDir), { sessions: Object.fromEntries(copies) });
}
