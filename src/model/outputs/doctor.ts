import type { Finding, Level } from '../finding.js';

/** `sessionctl doctor --json` */
export interface DoctorOutput {
  findings: Finding[];
  /** The ids of the checks that ran. */
  checks: string[];
  failOn: Level | 'never';
  /** Whether no finding reaches `failOn`. */
  passed: boolean;
}
