import type { AgentName } from './agents.js';
import { compareText, maxBy, sumBy } from './collections.js';
import { type FileInfo, type Tree, treeBytes } from './files.js';
import { isWithin } from './paths.js';
import type { Witness } from './stored/ledger.js';

export type Origin = 'cli' | 'ide' | 'desktop' | 'headless';
export type DirectoryState = 'present' | 'deleted' | 'unreachable' | 'foreign' | 'unknown';

/**
 * - `retired`: a transcript under another name, such as `.jsonl.bak`
 * - `version`: what the vault keeps of a file beside its safety copy
 * - `side`: beside the transcript
 * - `keyed`: elsewhere in the profile, such as `file-history/<id>`
 * - `borrowed`: another session's file that this one points to
 * - `note`: the record in the vault that says "archived"
 * - `pack`: the pack that holds its other items, and that pack's note
 * - `temp`: its folder in the client's temp root, which is only ever a leftover
 * - `log`: a file in the client's folder of logs, which is no session's
 */
export type Role =
  'transcript' | 'retired' | 'version' | 'side' | 'keyed' | 'borrowed' | 'note' | 'pack' | 'temp' | 'log';

/** One path that is named after a session. */
export interface Item extends Tree {
  /** Its place in any store: the path from the store's root, with `*` for the project folder. */
  readonly slot: string;
  readonly role: Role;
}

/** Not a spread with more fields: V8 would give each such object a hidden class of its own, which slows every reader. */
export function itemOf({ path, files, folders, changedAt, problem }: Tree, slot: string, role: Role): Item {
  return { path, files, folders, changedAt, problem, slot, role };
}

/** The files of one session in one store. */
export interface Copy {
  /** The name of the project folder. */
  folder: string;
  transcript: FileInfo;
  /** The transcript's item comes first. */
  items: readonly Item[];
  /** For a safety copy: all that its transcript has and the original lacks is damaged lines. */
  isDamaged?: boolean;
  /** For a safety copy: no run has found that a hard link into this part of the vault fails. */
  isLinkable?: boolean;
  /** For a copy in the vault whose transcript was overwritten in place: the file as a run saw it before. */
  overwritten?: Witness;
  /** For a packed archive. The items in it have paths below the pack's, and their unpacked sizes. */
  pack?: Pack;
}

export interface Pack {
  file: Item;
  note: Item | undefined;
  /** The note is readable, and gives the size that the pack has. */
  fitsNote: boolean;
  /** As far as a scan can tell, which reads none of the content. */
  isDamaged: boolean;
}

/** What a transcript says about its session. */
export interface Facts {
  /** The newest message timestamp, else the transcript's mtime. */
  lastActive: number;
  /** The time of the first record that names a folder. */
  startedAt?: number;
  cwd?: string;
  turns: number;
  /** Only the ends of its transcript were read, so `turns` is a floor. */
  hasMoreTurns?: true;
  /** For a fork: the `parts` of other sessions in which its earlier history lies. */
  bases?: readonly string[];
  /** Whether Claude ever answered. */
  replied: boolean;
  title?: string;
  /** Undefined when it has a name that its agent may have given by itself. */
  named: boolean | undefined;
  /** Whether a scheduled task started it. */
  scheduled?: true;
  branch?: string;
  origin?: Origin;
  /** Tool results of other sessions that it points to, as `<id>/tool-results/<file>`. */
  borrows: readonly string[];
  pullRequests: readonly string[];
  /** The names of its plans. A slug has words of the prompt, so no log or saved plan may spell it. */
  slugs?: readonly string[];
  /** The folders that the client filed it under after its first `cwd`, in order. The last is where it is now. */
  relocations?: readonly string[];
  worktrees?: readonly Worktree[];
}

/** A git worktree that the client entered, and the folder that the client was in before. */
export interface Worktree {
  path: string;
  repository: string;
}

/** `vanished` and `archived` sessions are whole only in the vault. A `waiting` one's profile is offline. */
export type Standing = 'present' | 'vanished' | 'archived' | 'waiting';

/** What is left of an id without a transcript: a `.bak` or the like, a `trash` entry, or only side files and prompts. */
export type LeftoverKind = 'conversation' | 'trash' | 'traces';

/** What counts for an id in a profile and in its part of the vault alike, whichever transcript says it. */
export type JointFacts = Pick<
  Session,
  'lastActive' | 'turns' | 'replied' | 'title' | 'named' | 'origin' | 'unreadable'
>;

export interface Session extends Facts {
  /** Set when this only stands for what is left of a session. No inventory lists such a one. */
  leftover?: LeftoverKind;
  /** Unique in an inventory. The id is not: each profile may hold a copy. */
  key: string;
  id: string;
  agent: AgentName;
  profile: string;
  standing: Standing;
  /** For a session that is not `present`, this is the stub that the client started in its place. */
  inProfile: Copy | undefined;
  inVault: Copy | undefined;
  /** For a session that only the plan has archived so far: the rule that does. */
  archivedBy?: string;
  /** Set when the facts above also count another transcript of this id and profile: those of `mainCopy` alone. */
  own?: JointFacts;
  /** The working directory that the client last filed it under, or that `relink` gave it. */
  cwd?: string;
  /** The project of `cwd`, which it is listed under. */
  project: string | undefined;
  /** The other projects that the client has filed it under, as before a `/cd`. A removal must fit each. */
  formerProjects?: readonly string[];
  /** Every other path that its project has had or may have. A rule that names one protects, and never selects. */
  otherPaths?: readonly string[];
  /** For a project under another home: the folder that has the same path under this one. */
  projectHere?: string;
  /** For a project whose folder is not here: the folders that may be it, to be offered for `relink`. */
  guesses?: readonly string[];
  /** For a git worktree outside its repository's folder: that repository, under which it is listed too. */
  repository?: string;
  /** `CLAUDE_CODE_PROJECT_DIR_NAME` named its project folder, which then holds its memory whatever the `cwd`. */
  inNamedFolder?: boolean;
  /** Of its project. `deleted` only when it has no living folder under any name. */
  directory: DirectoryState;
  /** When a run first saw the project's folder gone. */
  missingSince: number | undefined;
  /** Whether a running client has it open. */
  running: boolean;
  /** Whether it is a background job that is pinned in the client's own list. */
  pinnedJob?: boolean;
  /** Whether it is pinned in the client's list of threads. */
  pinnedThread?: true | 'unknown';
  /** Where forks do not stand alone: the ids of its threads and transcripts, those of subagents too. */
  parts?: readonly string[];
  /** Whether it was started on a remote machine, where the built-in cleanup makes no exception for the desktop app. */
  remote?: boolean;
  restoredAt: number | undefined;
  /** The hold that began then does not stop packing, as when a prune was undone. */
  isPackable?: boolean;
  /** Its owner deleted it with `claude purge` after a run last saw it. */
  purged: boolean;
  /** Why the transcript could not be read. Its facts are then unknown. */
  unreadable: string | undefined;
  /** Its project folder is a link that leads out of the store. */
  behindLink: boolean;
}

/** The copy that holds the session's history. */
export function mainCopy(session: Session): Copy {
  const copy = session.standing === 'present' ? session.inProfile : session.inVault;
  if (!copy) throw new Error(`session ${session.key} has no files`);
  return copy;
}

/** Oldest first. Most sessions have one. */
export function transcriptsIn({ transcript, items }: Copy): FileInfo[] {
  // Asking an item for its files can make it walk a folder.
  return [transcript, ...items.flatMap((item, at) => (at > 0 && item.role === 'transcript' ? item.files : []))];
}

/** Each project that the client has filed it under, the present one first. */
export function projectsOf({ project, formerProjects = [] }: Session): string[] {
  return project === undefined ? [] : [project, ...formerProjects];
}

/** Whether its project's folder is gone, though it may live on elsewhere. A removed worktree leaves its repository. */
export function hasLostItsFolder({ project, directory, repository }: Session): boolean {
  return directory === 'deleted' || (directory === 'unknown' && project !== undefined && repository === undefined);
}

/** Its missing project, and how sure that loss is. A run tells of each such pair once. */
export function lossOf({ directory, project = '' }: Session): string {
  return `${directory} ${project}`;
}

/** Unpacked. */
export function bytesOf(session: Session): number {
  return sumBy(mainCopy(session).items, treeBytes);
}

/** What it takes on the disk. */
export function storedBytesOf(session: Session): number {
  return sumBy(storedItems(mainCopy(session)), treeBytes);
}

export function isInPack({ path }: Item, { pack }: Copy): boolean {
  return pack !== undefined && isWithin(path, pack.file.path);
}

/** The items that can be moved, removed and measured: a pack and its note stand for what is in the pack. */
export function storedItems(copy: Copy | undefined): readonly Item[] {
  if (!copy?.pack) return copy?.items ?? [];
  const { file, note } = copy.pack;
  return (note ? [file, note] : [file]).concat(copy.items.filter((item) => !isInPack(item, copy)));
}

/** When any file of the session in its profile last changed. */
export function changedAt(session: Session): number {
  return maxBy(session.inProfile?.items ?? [], (item) => (item.files.length > 0 ? item.changedAt : -Infinity));
}

export function isEmptyStub(session: Session): boolean {
  return session.turns === 0 && !session.replied && !session.hasMoreTurns;
}

/** Editors and chat front ends record conversations as headless too, so a script is also told by its few turns. */
export const MOST_SCRIPTED_TURNS = 2;

export function isScriptedRun({ origin, scheduled, turns, hasMoreTurns }: Session): boolean {
  return (origin === 'headless' || scheduled === true) && turns <= MOST_SCRIPTED_TURNS && !hasMoreTurns;
}

export function newestFirst(a: Session, b: Session): number {
  return b.lastActive - a.lastActive || compareText(a.id, b.id) || compareText(a.key, b.key);
}

export function sessionKey(profile: string, folder: string, id: string): string {
  return `${profile}/${folder}/${id}`;
}

export const idOf = ({ id }: { id: string }): string => id;

export { shortId } from './short-ids.js';
