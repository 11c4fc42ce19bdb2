import { type Action, type ActionType, type SessionRef, isRoutineWork } from '../plan.js';
import type { Step, TrashStep } from '../step.js';
import type { FolderRoles } from './folder-roles.js';

/** `interrupted`: stopped half-way, and not all of it could be taken back. */
export type Outcome = 'done' | 'skipped' | 'failed' | 'rolled-back' | 'interrupted';

/** The detail of an action that was skipped because a signal ended the run. */
export const STOPPED_BY_SIGNAL = 'the run was stopped';

/** A step as it is carried out: a move to the trash is a move like any other, once it has a destination. */
export type JournalStep = Exclude<Step, TrashStep>;

/** The first line of a run's file. */
export interface RunRecord {
  format: number;
  record: 'run';
  run: string;
  time: string;
  command: string;
  /** The SHA-256 of the policy's files. */
  policy: string | null;
  /** Makes the names of the run's temporary files and trash entries unique. */
  token: string;
  /** For each store's folder, a path that is there as long as its disk is. */
  disks: Record<string, string>;
  /** Where the home and the stores were. Version 0.1 did not write it. */
  folders?: FolderRoles;
  /** Earlier runs that still had something to take back or clear away. */
  unfinished: string[];
  /** For a deletion for good: each place that keeps some of the text, in the words that the run printed. */
  stays?: string[];
}

/** On disk before the action changes anything. */
export interface IntentRecord {
  record: 'intent';
  number: number;
  time: string;
  action: ActionType;
  rule: string | null;
  reason: string;
  session: SessionRef | null;
  profile?: string;
  to?: string;
  bytes: number;
  effect: Action['effect'];
  steps: JournalStep[];
  /** Folders that it has to make, parents first. */
  makes: string[];
  /** Folders that it removes if it leaves them empty. */
  vacates: string[];
  undoes?: string;
  /** Why it will not even be started. What lies at its paths is then nothing to take back. */
  refused?: string;
}

export interface OutcomeRecord {
  record: 'outcome';
  number: number;
  outcome: Outcome;
  detail?: string;
}

/** The last line of a run that left nothing to take back or clear away. */
export interface EndRecord {
  record: 'end';
}

export type AuditRecord = RunRecord | IntentRecord | OutcomeRecord | EndRecord;

export interface LoggedAction extends IntentRecord {
  /** Undefined while the run is under way, or if it was killed. */
  result: OutcomeRecord | undefined;
  /** Set by `relocateRun`: a path of its steps that has no place today. */
  unplaced?: string;
}

export interface LoggedRun extends RunRecord {
  actions: LoggedAction[];
  ended: boolean;
}

export function isDoneUpkeep({ action, result }: LoggedAction): boolean {
  return isRoutineWork(action) && result?.outcome === 'done';
}

/** An `apply` that had only upkeep to do, and did it. What a person typed, such as `trash empty`, is never routine. */
export function isRoutineRun({ command, actions }: LoggedRun): boolean {
  return command === 'apply' && actions.every(isDoneUpkeep);
}
