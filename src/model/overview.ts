// What the HTML report shows. All of it is plain data, since it is written into the page as JSON.
import type { Finding } from './finding.js';
import type { Growth, ReportOutput, Usage } from './outputs/report.js';
import type { Verdict } from './plan.js';
import type { Standing } from './session.js';
import type { Tally } from './tallies.js';

export interface SessionRow {
  id: string;
  profile: string;
  project: string | null;
  /** Only when titles were asked for. */
  title?: string;
  standing: Standing;
  lastActive: number;
  turns: number;
  hasMoreTurns?: true;
  /** Of its files, unpacked. */
  bytes: number;
  /** Its part of the disk use, in which a hard link counts once and a real safety copy counts too. */
  diskBytes: number;
  verdict: Verdict;
  rule: string | null;
  reason: string;
  isPacked?: true;
  /** What the next run does with it, as places in `next.work`. */
  work?: number[];
  /** The safety limit stops its prune. */
  isStopped?: true;
  /** The profiles and folders that have its copy or export by rule, once the next run is over. */
  copiedTo: readonly string[];
  exportedTo: readonly string[];
  /** From when the built-in cleanup takes it, if the next run leaves it to that and makes no safety copy. */
  expiresAt?: number;
  /** The built-in cleanup takes it if Claude Code starts before the next run. */
  isDue?: true;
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
  done: Tally[];
  skipped: number;
  failed: number;
  /** What ended it early, or kept it from some prunes. `unfinished` is a run that was killed or is under way. */
  stoppedBy: 'signal' | 'limit' | 'unfinished' | null;
  /** For an undo: the run that it took back. */
  undoes: string | null;
  /** The runs that took some of it back, and whether they left none of its work. */
  undone: { by: string[]; wholly: boolean } | null;
}

export interface Overview {
  time: number;
  summary: ReportOutput;
  hasTitles: boolean;
  sessions: SessionRow[];
  /** How a command starts so that it uses this policy. */
  program: string;
  /** What the next run does, and the prunes that the safety limit keeps it from. */
  next: { work: Tally[]; stopped: Tally[] };
  /** When the safety limit stops prunes of the next run: the command that passes it. */
  pastLimit: string | null;
  /** Why the limit counted every prune, if it would not have otherwise. */
  limitDoubts: string[];
  /** Those of the next run. */
  notices: string[];
  projection: Projection;
  checks: number;
  findings: Finding[];
  /** Newest first. */
  runs: RunSummary[];
}
