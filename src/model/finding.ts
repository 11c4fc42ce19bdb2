import type { Text } from './wording/text.js';

export type Level = 'info' | 'warn' | 'error';

export const LEVELS: readonly Level[] = ['info', 'warn', 'error'];

/** Never holds conversation text, since reports are published by CI systems. */
export interface Finding {
  /** The id of the check. */
  check: string;
  level: Level;
  message: string;
  /** What to do about it. */
  fix: string;
  /** The file that it is about. */
  file?: string;
  line?: number;
  /** The sessions that it is about. */
  sessions?: string[];
}

/** With its commands still apart, so that a terminal or a page can keep them whole. */
export interface WordedFinding extends Finding {
  words: { message: Text; fix: Text };
}

export function reaches(level: Level, threshold: Level | 'never'): boolean {
  return threshold !== 'never' && LEVELS.indexOf(level) >= LEVELS.indexOf(threshold);
}

/** The result of one `doctor`. */
export interface Diagnosis {
  time: number;
  host: string;
  policyFile: string | undefined;
  /** Those that ran. One is skipped when it had no store to look at. */
  checks: { id: string; summary: string; isSkipped: boolean }[];
  findings: WordedFinding[];
  failOn: Level | 'never';
  passed: boolean;
}
