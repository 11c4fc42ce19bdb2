import type { Verdict } from '../plan.js';

/** `other` is all else in a profile: plugins, settings, the prompt history. */
export type FileKind =
  | 'transcripts'
  | 'subagents'
  | 'tool-results'
  | 'file-history'
  | 'side-files'
  | 'traces'
  | 'caches'
  | 'temp'
  | 'logs'
  | 'databases'
  | 'worktrees'
  | 'memory'
  | 'other'
  | 'vault'
  | 'trash';

export interface ProfileSpace {
  name: string;
  path: string;
  /** An offline profile is not measured. */
  online: boolean;
  /** The sessions that are in it, not those that only the vault has. */
  sessions: number;
  /** All of its folder, and what the client wrote for it elsewhere: temp folders, logs and subagents' worktrees. */
  bytes: number;
}

export interface ProjectSpace {
  /** Null for sessions that record no folder. */
  project: string | null;
  /** Whether its folder was deleted. */
  orphaned: boolean;
  sessions: number;
  /** What its sessions own, in every profile and in the vault. */
  bytes: number;
}

export interface KindSpace {
  kind: FileKind;
  files: number;
  bytes: number;
}

export interface VaultSpace {
  path: string;
  online: boolean;
  sessions: number;
  /** What only the vault has. */
  bytes: number;
  /** Hard links to files of a profile, which take no space and are in no other figure. */
  linkedBytes: number;
}

export interface TrashSpace {
  path: string;
  entries: number;
  bytes: number;
}

/** A size is the length of a file. A file with several hard links counts once, and each list has its largest first. */
export interface Space {
  /** The profiles, the vault and the trash together; also the sum of `kinds`. */
  bytes: number;
  /** A session counts once for each profile that has it. */
  sessions: number;
  profiles: ProfileSpace[];
  projects: ProjectSpace[];
  kinds: KindSpace[];
  vault: VaultSpace;
  trash: TrashSpace;
  /** Why some folders are missing from the figures. */
  problems: string[];
}

export interface VerdictSpace {
  verdict: Verdict;
  sessions: number;
  bytes: number;
}

/** The sessions that were started in the last `days` days, which are taken to come again in every such period. */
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

/** What is expected on the disk a year from now. */
export interface YearForecast {
  /** An ISO 8601 time. */
  asOf: string;
  growth: Growth;
  /** Null without a policy. */
  withPolicy: Usage | null;
  /** With Claude Code's own cleanup, and no sessionctl. */
  builtinAlone: Usage;
}

/** `sessionctl report --json` */
export interface ReportOutput extends Space {
  /** The policy's file. */
  policy: string | null;
  /** What the policy decides now, in the order of precedence; empty without a policy. */
  verdicts: VerdictSpace[];
  forecast: YearForecast;
}
