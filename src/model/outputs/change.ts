import type { Action, ActionType, NoticeEntry, Result } from '../plan.js';

export interface ActionEntry {
  type: ActionType;
  rule: string | null;
  reason: string;
  /** The id of the session that it is about. */
  session: string | null;
  profile: string | null;
  /** The profile that a handoff goes to. */
  to?: string;
  /** What it copies, moves, removes or writes. */
  paths: string[];
  bytes: number;
  /** Where those bytes go. `linked` takes no space. */
  effect: Action['effect'];
  /** Absent in a dry run. */
  outcome?: Result['outcome'];
  detail?: string;
}

export interface Totals {
  dryRun: boolean;
  /** The run's number in the audit log. */
  run: string | null;
  actions: number;
  done: number;
  skipped: number;
  failed: number;
  trashedBytes: number;
  freedBytes: number;
  copiedBytes: number;
}

/** `--json` of `handoff`, `clear`, `prune`, `restore`, `resume`, `pin`, `unpin`, `relink`, `undo` and `trash empty` */
export interface ChangeOutput {
  actions: ActionEntry[];
  notices: NoticeEntry[];
  summary: Totals;
  /** For `handoff`, `restore` and `resume`: the shell command that resumes the session. */
  resume?: string;
}
