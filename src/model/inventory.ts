import type { AgentName } from './agents.js';
import type { ExportFile, UneditedExport } from './exports.js';
import type { Comparison, FileInfo, Tree } from './files.js';
import type { CopyProbes } from './session-copy.js';
import type { Item, Session } from './session.js';
import type { Pins } from './stored/pins.js';
import type { Baseline } from './stored/prune-limit-baseline.js';
import type { TrashIndex } from './stored/trash.js';
import type { TextProbes } from './text-probes.js';

/** A folder with an agent's layout: a profile, or a profile's part of the vault. */
export interface Store {
  /** With symbolic links resolved, as every path of an inventory is. */
  root: string;
  projects: string;
  /** The file system that it is on, or will be made on. */
  device: number;
  locate(slot: string, folder: string): string;
  /** Whether the way to that slot leads through a symbolic link. */
  isLinked(slot: string, folder: string): boolean;
}

/** A `cleanupPeriodDays` in a file that takes precedence over a profile's, and that sessionctl never edits. */
export interface PeriodOverride {
  file: string;
  days: number;
  /** An organisation has set it. Otherwise it is a project's. */
  managed: boolean;
  /** Another managed source sets no period, so a client that obeys that one goes by the profile's. */
  mayNotApply?: boolean;
  /** The longest period of any managed source. */
  longestDays?: number;
}

/** What a profile's settings.json says about Claude Code's own cleanup. */
export interface CleanupSetting {
  /** The real file, which may be in the user's dotfiles. */
  path: string;
  exists: boolean;
  /** The value as the file spells it; null when the key is absent. */
  written: string | null;
  /** The period by this file alone. Undefined when it is invalid, which stops the cleanup. */
  days: number | undefined;
  /** `desktopSessionCleanupPeriodDays`. Without it, the cleanup spares the desktop app's sessions. */
  desktopDays?: number;
  /** The managed period, else the shortest that one of the profile's projects sets. */
  override?: PeriodOverride;
  /** Why the file cannot be edited. */
  obstacle: string | undefined;
  /** The period before sessionctl took over. */
  formerDays: number | undefined;
  /** Where sessionctl keeps `formerDays`. */
  recordPath: string;
}

/** Of a profile that is offline, or whose agent deletes nothing by itself. */
export const NO_CLEANUP: Readonly<CleanupSetting> = {
  path: '',
  exists: false,
  written: null,
  days: undefined,
  obstacle: undefined,
  formerDays: undefined,
  recordPath: '',
};

/** The file that says "this folder is really here", and sessionctl's record of having written it. */
export interface Marker {
  path: string;
  file: FileInfo | undefined;
  /** Whether the file says that the profile is a backup. */
  backup: boolean;
  /** Whether the folder could be on a disk that comes and goes. */
  removable: boolean;
  /** The error's code, when the folder is offline because the system refuses access. */
  denial?: string;
  /** For a vault that counts as offline because another machine writes to it: that machine's name. */
  otherWriter?: string;
  /** For a profile with a `host`: the home that the file gives for that machine. */
  home?: string;
  /** The home that it should give instead. */
  newHome?: string;
  recordPath: string;
  recorded: boolean;
}

export const NO_MARKER: Marker = {
  path: '',
  file: undefined,
  backup: false,
  removable: false,
  recordPath: '',
  recorded: false,
};

/** A file in a profile that lists its archived sessions. */
export interface ArchiveMarker {
  path: string;
  host: string;
  vault: string;
  ids: string[];
}

/** The profiles that another machine writes to, and their sessions. Commands read them, and no rule sees them. */
export interface OtherHosts {
  profiles: readonly Profile[];
  sessions: readonly Session[];
}

export interface Profile {
  name: string;
  agent: AgentName;
  /** As the user knows it, and as its client takes it. */
  path: string;
  /** `unlisted`: the vault has sessions of it, but neither the policy nor the environment names it now. */
  availability: 'online' | 'offline' | 'unlisted';
  /** It is `unlisted` because the policy does not list its agent. */
  isLeftOut?: true;
  offlineSince: number | undefined;
  exists: boolean;
  writable: boolean;
  active: boolean;
  /** False for a declared folder with no sign of the client. Only what sessionctl copied there is a session's. */
  clientHasRun?: boolean;
  /** The profile that its sessions are listed under: itself, unless it shares another's `projects/`. */
  primary: string;
  store: Store;
  /** Its part of the vault, and that part's label. */
  vault: Store;
  /** False when its part of the vault can only be read. */
  isVaultWritable?: boolean;
  vaultLabel: { path: string; exists: boolean };
  marker: Marker;
  /** The one machine that writes to it, as the policy names that. */
  host?: string;
  /** The markers that other machines have left in it. */
  archivesElsewhere?: readonly ArchiveMarker[];
  cleanup: CleanupSetting;
  /** Folders that could not be listed, so that they may hide sessions. */
  blindSpots: readonly string[];
  /** Where the links in its `projects/` lead. Such a folder stays even when it is empty. */
  linkTargets?: readonly string[];
}

/** A path that no session in its profile owns. */
export interface Leftover {
  profile: string;
  /** The profile's folder that it is in, such as `file-history`. */
  area: string;
  /** The session id, or its first 8 characters, that it is named after. */
  id: string | undefined;
  /** For a plan: the slug that it is named after. */
  slug?: string;
  /** Whether losing it costs nothing. */
  cache: boolean;
  /** Whether the built-in cleanup removes it after its period. */
  governed?: boolean;
  /** The id in a name that a hook may have chosen. It makes no trace, but keeps the item while that session stays. */
  mentions?: string;
  /** Other programs write to its folder too, so it counts only if its id is known to have been a session's. */
  needsProof?: boolean;
  item: Item;
}

/** The client's folders outside the profiles. One that is missing, a link or another user's is undefined. */
export interface SharedFolders {
  /** The profile that they are counted under, and swept with. */
  profile: string | undefined;
  /** Where both are, or would be. */
  paths: readonly string[];
  temp: string | undefined;
  log: string | undefined;
}

/** A git worktree that the client made for a subagent. */
export interface AgentWorktree {
  /** One that has sessions in its repository. */
  profile: string;
  repository: string;
  tree: Tree;
  /** By `git worktree lock`, which means that it is in use. */
  locked: boolean;
}

/** Facts that cost too much to gather for every session. Each answer stays the same for one inventory. */
export interface Probes {
  compare(a: FileInfo, b: FileInfo): Comparison;
  /** Whether a file is a small record of state that the client rewrites or deletes as it works. */
  isVolatile(path: string): boolean;
  /** The path in the form in which projects are compared. */
  resolveProject(path: string): string;
  /** The files that a session points to in other sessions' folders. `orInVault` also finds those that no profile has. */
  borrowedItems(session: Session, orInVault?: boolean): readonly Item[];
  /** A digest of the facts that were read from a transcript, for the executor to check against the disk. */
  factsDigest(file: FileInfo): string | undefined;
  /** The kinds of credential in a session's files; undefined when they were not, or could not be, searched. */
  secretsIn(session: Session): readonly string[] | undefined;
  /** What is at a path now. */
  treeAt(path: string): Tree | undefined;
  /** What a folder has at its top: nothing if it is missing, and undefined if it is a link or cannot be listed. */
  namesIn(folder: string): readonly string[] | undefined;
  /** The content of a small file. */
  textAt(path: string): string | undefined;
  /** The name of the project folder for a working directory. */
  folderFor(directory: string): string;
  /** The name of the project folder that holds a session's memory: that of its repository. */
  memoryFolderOf(session: Session): string;
}

/** A folder that an export rule writes to. */
export interface ExportFolder {
  /** With symbolic links resolved. */
  path: string;
  /** A folder that is yet to be made is online too. */
  online: boolean;
  offlineSince: number | undefined;
  exists: boolean;
  /** A file has the folder's name. */
  isFile: boolean;
  writable: boolean;
  /** Whether it is on another disk than the home. */
  mayBeAway: boolean;
  marker: Marker;
  /** The folder around it whose files the client or sessionctl removes. */
  unsafeWithin: string | undefined;
  filesOf(id: string): readonly ExportFile[];
}

export interface Exports {
  /** `to` is as a rule has it. Two paths to one folder give the same object. */
  folderAt(to: string): ExportFolder;
  /** The folders of today's rules, and those that an earlier run wrote to. */
  everyFolder(): ExportFolder[];
  /** Undefined when the file was edited, or one side cannot be read. */
  compare(file: ExportFile, transcripts: readonly FileInfo[]): UneditedExport | undefined;
  /** The file that would be written. Undefined when a transcript cannot be read. */
  measure(heading: string, transcripts: readonly FileInfo[]): { bytes: number; digest: string } | undefined;
}

/** What the owner has deleted with the client since the last real `apply`, in profiles that have an archive. */
export interface Purges {
  projects: { profile: string; project: string }[];
  /** Something went that no run had seen, so that its project cannot be told. */
  hasUnknown: boolean;
}

export interface Inventory {
  profiles: readonly Profile[];
  sessions: readonly Session[];
  otherHosts?: OtherHosts;
  leftovers: readonly Leftover[];
  /** What the vault has of a session whose transcript or pack it has lost. Only a deletion for good takes it. */
  vaultLeftovers?: readonly Leftover[];
  /** Ids that a running client has open, with or without a transcript. */
  runningIds: ReadonlySet<string>;
  /** When the oldest running client started. */
  runningSince?: number;
  sharedFolders?: SharedFolders;
  agentWorktrees?: () => readonly AgentWorktree[];
  /** When an undo last put back each path that no session owns. */
  restoredPaths: ReadonlyMap<string, number>;
  vault: { online: boolean; root: string; marker: Marker; offlineSince: number | undefined };
  /** Folders that were the vault before the policy named another, and still hold sessions. */
  formerVaults: readonly string[];
  trash: TrashIndex;
  /** Where `relink` records each session's new project. */
  aliasFolder: string;
  /** An inventory that is only described has none. */
  pins?: Pins;
  /** The `lossOf` each session whose folder the last real `apply` missed too. */
  missedBefore?: ReadonlySet<string>;
  purges?: () => Purges;
  /** When a run last found the clock more than a year past the run before it. */
  clockJumpedAt: number | undefined;
  /** What the last complete run of the same rules kept. It is read only when a run is near the prune limit. */
  baseline?: () => Baseline | undefined;
  /** The sessions whose last copy something else has deleted from the vault. */
  lostIds?: () => string[];
  /** Absent where the sessions are only described, as in a policy's tests. */
  exports?: Exports;
  probes: Probes;
  /** An inventory that is only described has none. */
  texts?: TextProbes;
  copies?: CopyProbes;
}

export function profileNamed(inventory: Pick<Inventory, 'profiles'>, name: string): Profile {
  const profile = inventory.profiles.find((candidate) => candidate.name === name);
  if (!profile) throw new Error(`no profile is named ${name}`);
  return profile;
}

/** The profile that lists the sessions of the named one. */
export function primaryOf(inventory: Pick<Inventory, 'profiles'>, name: string): string {
  return inventory.profiles.find((profile) => profile.name === name)?.primary ?? name;
}
