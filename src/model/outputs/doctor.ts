import type { Finding, Level } from '../finding.js';

/** `sessionctl doctor --json` */
export interface DoctorOutput {
  host: string;
  /** Of sessionctl. */
  version: string;
  /** An ISO 8601 time. */
  time: string;
  findings: Finding[];
  /** The ids of the checks that ran. */
  checks: string[];
  /** Those of them that had no store to look at. */
  skipped: string[];
  failOn: Level | 'never';
  /** Whether no finding reaches `failOn`. */
  passed: boolean;
}
