import type { CleanupOutlook, NoticeEntry, OldWorktree, OverLimit, Verdict } from '../plan.js';
import type { Standing } from '../session.js';
import type { ActionEntry, Totals } from './change.js';

export interface VerdictEntry {
  id: string;
  profile: string;
  project: string | null;
  verdict: Verdict;
  rule: string | null;
  reason: string;
  standing: Standing;
  /** The profiles that hold a copy by rule after the run. */
  copiedTo: string[];
  /** The folders that hold its export by rule after the run. */
  exportedTo: string[];
}

export interface ApplySummary extends Totals {
  /** Null when the starter policy is previewed. */
  policy: string | null;
  /** The time that the rules were evaluated at. */
  asOf: string;
  sessions: number;
  verdicts: Record<Verdict, number>;
  unusedRules: string[];
  overLimit: OverLimit[];
  cleanup: CleanupOutlook[];
  /** After a takeover. Only a dry run, and the run that takes over, look for them. */
  worktrees?: OldWorktree[];
}

/** `sessionctl apply [--dry-run] --json` */
export interface ApplyOutput {
  sessions: VerdictEntry[];
  actions: ActionEntry[];
  /** The removals that the safety limit stops. */
  blocked: ActionEntry[];
  notices: NoticeEntry[];
  summary: ApplySummary;
}
