import type { Verdict, VerdictChange } from '../plan.js';

export interface DiffSide {
  verdict: Verdict;
  rule: string | null;
  reason: string;
}

/** `sessionctl apply --dry-run --against OLD --json` */
export interface DiffOutput {
  /** Lost protection comes first. */
  changes: {
    id: string;
    profile: string;
    project: string | null;
    bytes: number;
    kind: VerdictChange['kind'];
    before: DiffSide;
    after: DiffSide;
  }[];
  sessions: number;
}
