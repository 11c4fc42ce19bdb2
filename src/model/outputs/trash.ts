import type { ActionType } from '../plan.js';

export interface TrashListEntry {
  run: string;
  time: string;
  expires: string;
  /** The retain rule that names its session's id, and so keeps it past that time. */
  keptBy?: string;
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
