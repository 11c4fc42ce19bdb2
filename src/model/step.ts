import type { AgentName } from './agents.js';
import type { Role } from './session.js';
import { MANIFEST_FILE } from './stored/records.js';

/**
 * Every change is made of these few steps. None overwrites: a step whose destination exists stops its action.
 * A `stamp` is that of the tree as it was planned (see `stampOf`); a tree that differs stops the action too.
 */
export type Step =
  | CopyStep
  | PackStep
  | DescribeStep
  | UnpackStep
  | MoveStep
  | TrashStep
  | DropStep
  | EraseStep
  | WriteStep
  | PeriodStep
  | TouchStep
  | ForgetStep;

/** A verified copy of a file or a folder, with its mtimes. */
export interface CopyStep {
  op: 'copy';
  from: string;
  to: string;
  /** Make a hard link where the file system can. */
  link?: boolean;
  /** For a link to a file that is about to be deleted: its size. What a client appends shows there too, and is not safe there. */
  sizeOfTemporary?: number;
  /** For a pack from another machine: the only items that the copy's index is to have. */
  keeps?: string[];
  /** Copy only the start of the file, to bring back an earlier state of it. */
  prefix?: { size: number; mtimeMs: number };
}

/** A file or a folder of a session, and what a pack calls it. */
export interface PackedTree {
  path: string;
  name: string;
  slot: string;
  role: Role;
  stamp?: string;
}

/** Makes a pack, which is read back and compared with the trees. Later steps of its action drop them. */
export interface PackStep {
  op: 'pack';
  path: string;
  /** The transcript comes first. */
  trees: PackedTree[];
}

/** Writes a pack's note. The text has the title, and comes from the pack, so it is in no log. */
export interface DescribeStep {
  op: 'describe';
  path: string;
  pack: string;
}

/** Removes a pack whose every byte is checked to be in the trees. Earlier steps of its action copy them out. */
export interface UnpackStep extends Omit<PackStep, 'op'> {
  op: 'unpack';
  stamp?: string;
}

export interface MoveStep {
  op: 'move';
  from: string;
  to: string;
  stamp?: string;
  digest?: TrashStep['digest'];
  /** In the audit log: where it leads. No client writes to the trash or the vault. */
  into?: 'trash' | 'profile';
  /** In the audit log, for a move into a profile: enough to tell later whether a client has used the files. */
  was?: { bytes: number; changedAt?: number };
}

export interface TrashStep {
  op: 'trash';
  path: string;
  stamp?: string;
  /** For a file that sessionctl wrote: the SHA-256 that it must still have. */
  digest?: string;
}

/** Removes a file whose every byte is checked to be in its twin. */
export interface DropStep {
  op: 'drop';
  path: string;
  twin: string;
  /** What it takes to make the file again from its twin. */
  was?: { size: number; mtimeMs: number; linked: boolean };
}

/** Removes a tree for good. */
export interface EraseStep {
  op: 'erase';
  path: string;
  stamp?: string;
  /** For one of sessionctl's own records: what it holds. */
  text?: string;
  /** For a pack's note: the pack, from which it can be written again. */
  describes?: string;
  /** For a file that sessionctl wrote: the SHA-256 that it must still have. */
  digest?: string;
}

export interface WriteStep {
  op: 'write';
  path: string;
  text: string;
  /** The text is the user's, so the audit log leaves it out. */
  confidential?: boolean;
  /** For an export: the transcripts whose conversation follows the text. */
  conversationOf?: string[];
  /** For a file out of a damaged pack: where its bytes are in the tar stream. It has no text. */
  salvaged?: { pack: string; offset: number; size: number };
  /** The SHA-256 of the file. Those two are planned with it; any other step gets it in the audit log. */
  digest?: string;
}

/** Changes `cleanupPeriodDays` in a settings file. Values are as the file spells them; null is no key. */
export interface PeriodStep {
  op: 'period';
  path: string;
  from: string | null;
  to: string | null;
  /** The file is there only for this key: it is made with it, and goes with it if it holds nothing else. */
  ownFile?: boolean;
}

/** Gives every file of a tree a fresh mtime. */
export interface TouchStep {
  op: 'touch';
  path: string;
}

/**
 * Takes sessions out of a profile's prompt history, or another record of its agent's. It cannot be taken back, so it waits until its action is logged as
 * done. If the run ends before that edit, the next one makes it.
 */
export interface ForgetStep {
  op: 'forget';
  /** Left out for the default agent. */
  agent?: AgentName;
  path: string;
  /** The sessions whose lines go. */
  ids: string[];
  /** The projects whose lines without a session id go. */
  projects: string[];
  /** No later line goes. */
  until?: number;
}

/** A condition that is checked on disk just before an action changes anything. */
export type Guard =
  | { check: 'idle'; ids: string[] }
  | { check: 'exists'; path: string }
  | { check: 'holds'; holder: string; of: string }
  | { check: 'facts'; path: string; digest: string }
  | { check: 'unforked'; profile: string; parts: string[]; knownForks: string[] }
  | { check: 'sessionless'; ids: string[] };

/** The path that a step is about, as a person would name it. */
export function subjectOf(step: Step): string {
  return step.op === 'copy' || step.op === 'move' ? step.from : step.path;
}

export function destinationOf(step: Step): string | undefined {
  if (step.op === 'write' || step.op === 'pack' || step.op === 'describe') return step.path;
  return step.op === 'copy' || step.op === 'move' ? step.to : undefined;
}

export function takesAway(step: Step): boolean {
  return step.op === 'move' || step.op === 'trash' || step.op === 'drop' || step.op === 'erase' || step.op === 'unpack';
}

/** The paths that steps make, change or remove. */
export function pathsChangedBy(steps: readonly Step[]): string[] {
  return steps.flatMap((step) =>
    step.op === 'copy' ? step.to : step.op === 'move' ? [step.from, step.to] : step.path,
  );
}

/** What steps copy, move, remove or write, without sessionctl's own bookkeeping in the trash. */
export function pathsIn(steps: readonly Step[]): string[] {
  const shown = steps.filter(
    (step) => step.op !== 'touch' && !(step.op === 'write' && step.path.endsWith(`/${MANIFEST_FILE}`)),
  );
  return [...new Set(shown.map(subjectOf))];
}
