// What the typed commands return, for report/ to put into words.
import type { Removals } from '../planner/commands/removal.js';
import type { LoggedRun } from './audit.js';
import type { Census } from './census.js';
import type { ActionType, Verdict, Work } from './plan.js';
import type { PruneRule, SweepRule } from './policy.js';
import type { Session } from './session.js';

/** A row of `sessions`, `clear` or `prune`. */
export interface ListedSession {
  session: Session;
  /** Set when the session is in several profiles. */
  leading?: boolean;
  verdict?: Verdict;
  passage?: string;
  why?: string;
}

export interface Pruning extends Removals {
  rows: ListedSession[];
  /** The rules that would do the same, and why the policy would be invalid with them. */
  equivalent: { prunes: PruneRule[]; sweep?: Pick<SweepRule, 'name' | 'olderThan'>; clashes: string[] };
}

export interface Undo extends Work {
  /** Undefined when no run is left to undo. */
  run: LoggedRun | undefined;
  /** The type of each of the run's actions, by the name that `Action.undoes` has for it. */
  types?: ReadonlyMap<string, ActionType>;
}

/** How to start the client on a session. */
export interface ClientStart {
  id: string;
  /** Undefined when the folder is gone. An id resumes from any folder. */
  cwd: string | undefined;
  /** Undefined when CLAUDE_CONFIG_DIR must be unset. */
  configDir: string | undefined;
  projectDirName: string | undefined;
}

export interface InitFacts {
  census: Census;
  /** The profiles that the new policy does not cover. */
  undeclared: readonly { message: string; fix: string }[];
}
