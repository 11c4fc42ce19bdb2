import type { AgentName } from '../agents.js';
import type { Verdict } from '../plan.js';
import type { DirectoryState, Origin, Standing } from '../session.js';

export interface SessionEntry {
  id: string;
  profile: string;
  project: string | null;
  title: string | null;
  turns: number;
  /** `turns` is a floor: the session is a Codex fork, or only the ends of its transcript were read. */
  hasMoreTurns?: true;
  lastActive: string;
  bytes: number;
  /** Null for a name that its agent may have given by itself. */
  named: boolean | null;
  agent: AgentName;
  branch: string | null;
  origin: Origin | null;
  directory: DirectoryState;
  standing: Standing;
  running: boolean;
  /** The transcript. */
  path: string;
  /** For a session with several copies: whether this is the copy to resume. */
  leading?: boolean;
  /** With a policy. */
  verdict?: Verdict;
  pinned?: boolean;
  /** With `--grep`. */
  passage?: string;
}

export interface SessionRow extends Omit<SessionEntry, 'standing'> {
  /** A copy in the trash is listed by `--grep`, or when it has work that the listed session lacks. */
  standing: Standing | 'trashed' | 'conflict';
  /** For a session whose copies have different work: the number that `--copy` takes. */
  copy?: number;
}

/** `sessionctl sessions --json` */
export type SessionsOutput = SessionRow[];
