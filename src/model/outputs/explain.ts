import type { ActionType, Verdict } from '../plan.js';
import type { SessionEntry } from './sessions.js';

export interface ConditionResult {
  /** The matcher's key. */
  key: string;
  wanted: string;
  answer: 'yes' | 'no' | 'unknown';
  actual: string;
}

export interface RuleResult {
  name: string;
  action: string;
  selects: boolean;
  /** One list of conditions for each alternative. */
  match: ConditionResult[][];
  except: ConditionResult[][];
  /** What decided it, where the conditions alone do not. */
  note: string | null;
}

export interface Explanation {
  session: SessionEntry;
  verdict: Verdict;
  rule: string | null;
  reason: string;
  pinned: boolean;
  /** The other rules that would have removed or retained it. */
  outranks: string[];
  copiedTo: string[];
  exportedTo: string[];
  rules: RuleResult[];
  /** The first day at whose end the verdict is another, if the store and the policy stay as they are. */
  next: { date: string; verdict: Verdict; rule: string | null } | null;
  /** The day from which Claude Code's own cleanup deletes it. Null where that is taken over, or a rule comes first. */
  cleanedUpOn: string | null;
  /** The managed or project settings file whose period gives that day. */
  cleanupSetBy: string | null;
}

export interface Departure {
  id: string;
  profile: string;
  project: string | null;
  run: string;
  time: string;
  action: ActionType;
  rule: string | null;
  reason: string;
  /** For a move: the profile that got it. */
  to: string | null;
  /** Null once it has left the trash, or if it never was there. */
  inTrashUntil: string | null;
  /** The retain rule that names its id, and so keeps it in the trash past that time. */
  keptBy?: string;
}

/** `sessionctl explain --json`. When `sessions` and `gone` are empty, sessionctl never removed such a session. */
export interface ExplainOutput {
  /** Set when a project was asked about. */
  project: string | null;
  sessions: Explanation[];
  /** Those that sessionctl took out of a profile. */
  gone: Departure[];
  /** A clause for each store that is offline, and may hold more. */
  offline: string[];
}
