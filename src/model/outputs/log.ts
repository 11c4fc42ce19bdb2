import type { Action, ActionType } from '../plan.js';
import type { Outcome } from '../stored/audit.js';

/** One line of `sessionctl log --json` */
export interface LogOutput {
  run: string;
  time: string;
  action: ActionType;
  rule: string | null;
  /** The id of the session that it is about. */
  session: string | null;
  paths: string[];
  bytes: number;
  /** Where those bytes went. `freed` is a deletion for good. */
  effect: Action['effect'];
  /** `unfinished`: the run is under way, or was cut short and no run has followed it yet. */
  outcome: Outcome | 'unfinished';
  detail?: string;
  reason: string;
  profile: string | null;
  project: string | null;
  command: string;
  /** The SHA-256 of the policy's files. */
  policy: string | null;
  /** On the last line of a run that deleted for good: each place that kept some of the text. */
  stays?: string[];
}
