// What the typed commands return, for report/ to put into words.
import type { Census } from './census.js';
import type { Profile } from './inventory.js';
import type { Passage } from './passage.js';
import type { Environment } from './places.js';
import type { ActionType, Hold, Notice, Verdict, Work } from './plan.js';
import type { PruneRule, SweepRule } from './policy.js';
import type { Session } from './session.js';
import type { LoggedRun } from './stored/audit.js';

/** A row of `sessions`, `clear` or `prune`. */
export interface ListedSession {
  session: Session;
  /** Set when the session has other copies. */
  leading?: boolean;
  /** Set when its copies have different work: the number for `--copy`. */
  copy?: number;
  verdict?: Verdict;
  passage?: string;
  match?: Passage['match'];
  trashed?: boolean;
  conflict?: boolean;
  pinned?: boolean;
  why?: string;
}

export interface SessionList {
  rows: ListedSession[];
  /** Counts the sessions past the limit too. */
  found: number;
  /** The ids of the sessions that a search could not read. */
  unreadable: string[];
  /** A clause for each store that is offline. */
  offline: string[];
}

export interface HandoffRequest {
  session: Session;
  target: Profile;
  mode: 'move' | 'copy';
  /** Replace a target transcript that has work of its own. */
  force: boolean;
  memory: 'leave' | 'merge' | 'replace';
}

export interface Handoff extends Work {
  request: HandoffRequest;
  transcript: 'copied' | 'updated' | 'identical' | 'replaced';
  /** How many turns the target's copy had before the handoff. */
  targetTurns: number | undefined;
  sideFiles: { copied: number; kept: number };
  memory: MemoryChange[];
}

export interface MemoryChange {
  name: string;
  change: 'copied' | 'same' | 'beside' | 'combined' | 'removed';
  /** For `beside`: the name that it gets. */
  as?: string;
}

export interface Choice {
  session: Session;
  reason: string;
}

/** A session that was chosen and stays. */
export interface Spared {
  session: Session;
  cause: Hold | 'retained';
  reason: string;
}

export interface Removals extends Work {
  going: Choice[];
  spared: Spared[];
}

export interface Pruning extends Removals {
  rows: ListedSession[];
  /** What the traces held, by area. */
  traceContents: Partial<Record<string, string>>;
  /** The rules that would do the same, and why the policy would be invalid with them. */
  equivalent: { prunes: PruneRule[]; sweep?: Pick<SweepRule, 'name' | 'olderThan'>; clashes: string[] };
}

export interface Undo extends Work {
  /** Undefined when no run is left to undo. */
  run: LoggedRun | undefined;
  /** The type of each of the run's actions, by the name that `Action.undoes` has for it. */
  types?: ReadonlyMap<string, ActionType>;
}

export interface Imported extends Work {
  /** How many of the source's sessions this machine has whole. */
  alreadyHere: number;
  /** The folders of the source's machine that sessions were filed anew from. */
  routes: { from: string; to: string }[];
}

export interface Bundled {
  sessions: number;
  memories: number;
  /** Before compression. */
  bytes: number;
  notices: Notice[];
}

/** For `pin` and `unpin`. */
export interface Pinning extends Work {
  id: string;
  /** The copy that leads. Undefined when there is no transcript. */
  session: Session | undefined;
  wasPinned: boolean;
  /** The period of the built-in cleanup in its profile, if that still deletes. */
  cleanupDays: number | undefined;
}

/** How to start the client on a session. */
export interface ClientProcess {
  program: string;
  args: string[];
  /** Undefined when the folder is gone. An id resumes from any folder. */
  cwd: string | undefined;
  /** To be laid over the caller's environment. Undefined unsets a variable. The first names the profile. */
  env: Environment;
}

export interface InitFacts {
  census: Census;
  /** The profiles that the new policy does not cover. */
  undeclared: readonly { message: string; fix: string }[];
}
