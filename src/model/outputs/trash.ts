import type { ActionType } from '../plan.js';

export interface TrashListEntry {
  run: string;
  time: string;
  expires: string;
  action: ActionType;
  rule: string | null;
  session: string | null;
  profile: string | null;
  project: string | null;
  bytes: number;
  /** Where its files were. */
  paths: string[];
  /** Where they are. */
  folder: string;
}

/** `sessionctl trash list --json` */
export type TrashOutput = TrashListEntry[];
