import type { TrashIndex } from './trash.js';

/** What runs have noticed and could not find out again. Losing it only makes rules wait longer. */
export interface Observations {
  /** When the last real `apply` scanned. */
  scannedAt?: number;
  clockJumpedAt?: number;
  /** By project. */
  missingSince: Record<string, number>;
  /** By the path of a profile or of the vault. */
  offlineSince: Record<string, number>;
  /** By key, for sessions that only the vault holds now: when a run last saw them in their profile. */
  lastSeen: Record<string, number>;
  /** Each folder that has been the vault, and since when. */
  vaults: Record<string, number>;
}

export interface StateRecord {
  path: string;
  /** Undefined when there is no such record. */
  fields: Record<string, unknown> | undefined;
}

/** All that sessionctl remembers, as a scan needs it. */
export interface Memory {
  /** When it was read. */
  now: number;
  observations: Observations;
  /** When each session id, or path that no session owns, was last restored. */
  holds: ReadonlyMap<string, number>;
  /** The project that each relinked session now belongs to, by id. */
  aliases: ReadonlyMap<string, string>;
  aliasFolder: string;
  trash: TrashIndex;
  /** `marked`: a marker was left in that folder. `cleanup`: that settings file's period was taken over. */
  record(kind: 'marked' | 'cleanup', path: string): StateRecord;
}

export type Progress = (label: string, done: number, total: number) => void;
