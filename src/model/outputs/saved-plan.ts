import type { ActionEntry } from './change.js';

export interface SavedAction extends ActionEntry {
  /** A digest of each step, which covers the state of the files that it takes. */
  steps: string[];
}

/** The file of `sessionctl apply --dry-run --out` */
export interface SavedPlanOutput {
  format: 1;
  time: string;
  /** The SHA-256 of the policy's files. */
  policy: string | null;
  rule: string | null;
  allowOverLimit: boolean;
  actions: SavedAction[];
  /** The prunes that the safety limit stopped. `--allow-over-limit` adds them. */
  blocked?: SavedAction[];
}
