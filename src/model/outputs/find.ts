import type { SessionRow } from './sessions.js';

export interface FoundRow extends SessionRow {
  /** The words around those that were found; with only `--edited` or `--ran`, the path or the command. */
  passage: string;
  /** The words that it does not have. */
  lacks: string[];
}

/** `sessionctl find --json`, best first */
export type FindOutput = FoundRow[];
