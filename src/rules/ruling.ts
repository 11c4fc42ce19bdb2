import type { Draft, SetbackKind, Verdict } from '../model/plan.js';
import type { Session } from '../model/session.js';
import type { Held } from './holds.js';
import type { Selection } from './selection.js';
import type { World } from './world.js';

/** A session's verdict, with all that led to it. Outside the planner it is a `Decision`. */
export interface Ruling {
  session: Session;
  verdict: Verdict;
  /** The selection that is credited with the verdict. */
  winner?: Selection;
  held?: Held;
  /** Of every rule that selects the session, in the order of the rules' names. */
  selections: readonly Selection[];
  /** The world that it was judged in. */
  world: World;
  /** The simulation puts each of the session's handoffs in one of these two lists. */
  wholeCopies: Session[];
  setbacks: (Setback & { rule: string; isExport?: boolean })[];
}

/** Why a handoff or export rule cannot make its copy. */
export interface Setback {
  kind: SetbackKind;
  /** In words that fit any number of sessions. */
  cause: string;
}

/** What the rules come to, once none has anything left to do. */
export interface Outcome {
  copies: Draft[];
  /** The keys of the sessions that those copies write. */
  written: ReadonlySet<string>;
  removed: Ruling[];
  /** For the sessions that are left, new copies among them. */
  remaining: Ruling[];
}
