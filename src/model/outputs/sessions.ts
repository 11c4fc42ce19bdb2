import type { Verdict } from '../plan.js';
import type { DirectoryState, Origin, Standing } from '../session.js';

export interface SessionEntry {
  id: string;
  profile: string;
  project: string | null;
  title: string | null;
  turns: number;
  lastActive: string;
  bytes: number;
  named: boolean;
  branch: string | null;
  origin: Origin | null;
  directory: DirectoryState;
  standing: Standing;
  running: boolean;
  /** The transcript. */
  path: string;
  /** For a session in several profiles: whether this is the copy to resume. */
  leading?: boolean;
  /** With a policy. */
  verdict?: Verdict;
  pinned?: boolean;
  /** With `--grep`. */
  passage?: string;
}

export interface SessionRow extends Omit<SessionEntry, 'standing'> {
  /** Only `--grep` lists sessions in the trash. */
  standing: Standing | 'trashed';
}

/** `sessionctl sessions --json` */
export type SessionsOutput = SessionRow[];
