import type { ActionType, SessionRef } from './plan.js';

export interface TrashedPath {
  /** Where it was. */
  from: string;
  /** Where it is, from the entry's folder. */
  stored: string;
}

/** The content of an entry's `entry.json`. */
export interface TrashManifest {
  format: 1;
  run: string;
  time: string;
  action: ActionType;
  rule: string | null;
  session: SessionRef | null;
  bytes: number;
  paths: TrashedPath[];
}

/** What one action moved to the trash. */
export interface TrashEntry extends TrashManifest {
  folder: string;
}
