import type { Session } from './session.js';
import type { Guard, Step } from './step.js';
import type { Text } from './wording/text.js';

export type Verdict = 'held' | 'retain' | 'handoff' | 'archive' | 'prune' | 'keep';

export type ActionType =
  | 'handoff'
  | 'retire'
  | 'memory'
  | 'export'
  | 'archive'
  | 'pack'
  | 'unpack'
  | 'describe'
  | 'prune'
  | 'sweep'
  | 'forget'
  | 'configure'
  | 'mark'
  | 'protect'
  | 'release'
  | 'expire'
  | 'restore'
  | 'relink'
  | 'import'
  | 'pin'
  | 'unpin'
  | 'undo';

interface Traits {
  /** It only keeps the vault or the trash in order, so a plain `undo` looks past it. */
  isRoutine?: true;
  /** It takes files out of a profile, so it is taken back if a client opens them meanwhile. */
  takesFromProfile?: true;
  /** A plan lists its sessions. One that it `disposes` of is not also among those that stay. */
  listed?: 'copies' | 'disposes';
}

export const ACTION_TRAITS: Readonly<Record<ActionType, Traits>> = {
  handoff: { listed: 'copies' },
  retire: { listed: 'disposes', takesFromProfile: true },
  memory: {},
  export: { listed: 'copies' },
  archive: { listed: 'disposes', takesFromProfile: true },
  pack: { listed: 'disposes' },
  unpack: {},
  describe: { isRoutine: true },
  prune: { listed: 'disposes', takesFromProfile: true },
  sweep: { takesFromProfile: true },
  forget: {},
  configure: {},
  mark: { isRoutine: true },
  protect: { isRoutine: true },
  release: { isRoutine: true },
  expire: { isRoutine: true },
  restore: {},
  relink: { takesFromProfile: true },
  import: {},
  pin: {},
  unpin: {},
  undo: {},
};

export const isRoutineWork = (type: ActionType): boolean => ACTION_TRAITS[type].isRoutine === true;

export interface SessionRef {
  id: string;
  profile: string;
  project: string | null;
  /** As in `Session`. With these, the trash can tell which of its entries a fork needs. */
  parts?: readonly string[];
  bases?: readonly string[];
}

/** A change as it is planned on its own. `buildActions` makes an action of it, once it has its place among others. */
export type Draft = Readonly<DraftFields>;

interface DraftFields {
  type: ActionType;
  rule: string | null;
  reason: string;
  session?: SessionRef;
  /** The profile that it works in. */
  profile?: string;
  /** The profile that a handoff goes to. */
  to?: string;
  /** The folder that a sweep works in. */
  area?: string;
  bytes: number;
  /** Where those bytes go. `linked` takes no space. */
  effect: 'trashed' | 'freed' | 'copied' | 'linked' | 'moved' | 'none';
  /** For an archive or a pack: the bytes that leave the disk that they are on. */
  frees?: number;
  /** Whether the pack that it makes is on that same disk, and so takes some of the room again. */
  packsHere?: boolean;
  steps: readonly Step[];
  guards: readonly Guard[];
  /** Paths that no step or guard names, and whose changes by earlier actions it relies on all the same. */
  awaits?: readonly string[];
  /** Folders to remove afterwards if they are empty. */
  vacate?: readonly string[];
  /** Session ids and paths that the next runs must leave alone. */
  holds?: readonly string[];
  /** Its holds do not stop a rule from packing. */
  allowsPacking?: boolean;
  /** `<run>.<number>` of the action that this one takes back. */
  undoes?: string;
}

/** A change that is made whole or not at all. */
export interface Action extends Draft {
  /** Earlier actions of the plan that must have succeeded. */
  readonly needs: readonly Action[];
  /** Project folders in which no file is left after it, with their empty folders. They are removed. */
  readonly empties?: readonly string[];
}

/** Of a conversation's text, as opposed to a cache or what has waited in the trash. */
export function isDeletionForGood({ type, effect }: Pick<Action, 'type' | 'effect'>): boolean {
  return (type === 'prune' || type === 'forget') && effect === 'freed';
}

/** Why a session is held. */
export type Hold =
  | 'pinned-job'
  | 'pinned-thread'
  | 'needed'
  | 'running'
  | 'active'
  | 'unreadable'
  | 'restored'
  | 'contested'
  | 'desktop'
  | 'next-prune'
  | 'waiting';

export interface Decision {
  session: Session;
  verdict: Verdict;
  rule: string | null;
  reason: string;
  hold?: Hold;
  /** Every rule that selects the session, by name, the losers too. */
  selectedBy: readonly string[];
  /** The profiles that hold a copy by rule once the plan has run. */
  copiedTo: readonly string[];
  /** The folders that hold its export by rule once the plan has run. */
  exportedTo: readonly string[];
}

export type NoticeKind =
  | 'offline'
  | 'waiting'
  | 'diverged'
  | 'same-store'
  | 'missing-folder'
  | 'orphaned'
  | 'purged'
  | 'left-behind'
  | 'vanished'
  | 'lost'
  | 'damaged'
  | 'overwritten'
  | 'older-text'
  | 'over-budget'
  | 'borrowed'
  | 'not-copied'
  | 'not-packed'
  | 'unswept'
  | 'settings'
  | 'policy'
  | 'clock'
  | 'disk-full'
  | 'interrupted'
  | 'irreversible'
  | 'conflict'
  | 'stale'
  | 'remains';

export type SetbackKind = Extract<NoticeKind, 'waiting' | 'diverged' | 'same-store' | 'not-copied'>;

/** Something that the user should know, and that is not an action. */
export interface NoticeEntry {
  kind: NoticeKind;
  message: string;
  rule?: string;
  profile?: string;
  session?: string;
}

/** Made by `notice()`. Its `message` has all its words as one string, with commands that name no policy. */
export interface Notice extends NoticeEntry {
  /** Its key in the tables of `report/notices/`. */
  topic: string;
  figures: object;
  statement: Text;
  advice?: Text;
}

/** What the executor takes. */
export interface Work {
  actions: Action[];
  notices: Notice[];
}

/** A part of a plan, before `buildActions`. */
export interface DraftWork {
  drafts: Draft[];
  notices: Notice[];
}

export interface Result {
  action: Action;
  outcome: 'done' | 'skipped' | 'failed' | 'interrupted';
  detail?: string;
  /** The size of the pack that it made, with its note. */
  packBytes?: number;
}

/** What became of some work. */
export interface Execution {
  /** Its number in the audit log; null when there was nothing to do. */
  run: string | null;
  results: Result[];
  notices: Notice[];
  /** Whether a signal stopped it before the last action. */
  stopped: boolean;
}

export interface OverLimit {
  /** Set when the limit is a rule's own. */
  rule: string | null;
  profile: string | null;
  prunes: number;
  sessions: number;
  limit: string;
  /** The two counts leave out the archive. */
  withoutArchive?: true;
  /** What keeps the default limit from passing over sessions that merely aged into a rule. */
  doubt?: 'clock' | 'layout';
}

/** What Claude Code's own cleanup means for one profile. */
export interface CleanupOutlook {
  profile: string;
  /** The period before this plan, or that of `setBy`; null when invalid settings stop the cleanup. */
  days: number | null;
  /** The managed or project settings that decide the period, whatever the plan does to the profile's own. */
  setBy: { file: string; managed: boolean } | null;
  /** What becomes of the profile's own setting. */
  status: 'left' | 'takes-over' | 'taken-over' | 'cannot' | 'opted-out' | 'off';
  /** Why the cleanup would get ahead of the policy. */
  cause: string | null;
  /** Sessions that the cleanup would delete at its next start, and that the policy does not remove. */
  atRisk: number;
  /** After a takeover: the old period, and the sessions that no rule selects. */
  formerDays: number | null;
  unselected: number;
  /** The age at which a rule could expire those without getting ahead of another rule. */
  expireAfterDays: number | null;
  /** The desktop app's sessions that `desktopSessionCleanupPeriodDays` would have expire, and the takeover keeps. */
  desktopKept: number;
}

/** A subagent's git worktree that has been unchanged for the cleanup period. sessionctl never removes one. */
export interface OldWorktree {
  path: string;
  repository: string;
  bytes: number;
}

export interface Plan extends Work {
  now: number;
  decisions: Decision[];
  /** What narrowed the run to a part of the policy. */
  scope: { rule?: string; savedPlan?: string };
  overLimit: OverLimit[];
  /** The prunes that the safety limit stops. */
  blocked: Action[];
  /** Rules that matched nothing. */
  unusedRules: string[];
  cleanup: CleanupOutlook[];
  /** Looked for only in a dry run and in the run that takes over, since every file in them is visited. */
  worktrees?: OldWorktree[];
}

/** A session whose verdict two policies disagree on. */
export interface VerdictChange {
  before: Decision;
  after: Decision;
  kind: 'lost-protection' | 'removed' | 'changed' | 'spared' | 'protected';
}

export function refOf({ id, profile, project, parts, bases }: Session): SessionRef {
  const ref = { id, profile, project: project ?? null };
  return parts ? { ...ref, parts, bases } : ref;
}
