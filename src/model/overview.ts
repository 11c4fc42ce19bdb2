// What the HTML report shows. All of it is plain data, since it is written into the page as JSON.
import type { Finding } from './finding.js';
import type { ReportOutput } from './outputs/report.js';
import type { ActionType, Verdict } from './plan.js';
import type { Standing } from './session.js';

export interface SessionRow {
  id: string;
  profile: string;
  project: string | null;
  /** Only when titles were asked for. */
  title?: string;
  standing: Standing;
  lastActive: number;
  turns: number;
  bytes: number;
  /** Its part of the disk use, in which a hard link counts once and a real safety copy counts too. */
  diskBytes: number;
  verdict: Verdict;
  rule: string | null;
  reason: string;
}

/** The sessions of the last `days` days, which are taken to come again in every such period. */
export interface Growth {
  days: number;
  sessions: number;
  bytes: number;
  /** Whether they are so many that the planner sees several like ones as one large session. */
  bundled: boolean;
}

export interface Usage {
  bytes: number;
  sessions: number;
}

export interface Projection {
  growth: Growth;
  /** From now to a year from now: every month, or fewer dates for a large store. */
  times: number[];
  /** A value for each of `times`; null without a policy. */
  withPolicy: Usage[] | null;
  builtinAlone: Usage[];
  /** By profile, the period of the built-in cleanup as it would be without sessionctl; null when it is off. */
  periods: { profile: string; days: number | null }[];
}

export interface RunSummary {
  run: string;
  time: number;
  command: string;
  /** What it carried out. */
  done: { action: ActionType; count: number; bytes: number }[];
  skipped: number;
  failed: number;
  ended: boolean;
}

export interface Overview {
  time: number;
  summary: ReportOutput;
  hasTitles: boolean;
  sessions: SessionRow[];
  /** When the safety limit stops prunes of the next run: the command that passes it. */
  pastLimit: string | null;
  projection: Projection;
  checks: number;
  findings: Finding[];
  /** Newest first. */
  runs: RunSummary[];
}
