// What sessionctl needs to know about a coding agent. Each folder beside this file has all of it for one agent.
import type { AgentName } from '../model/agents.js';
import type { ClientProcess } from '../model/command-results.js';
import type { FileInfo, Tree } from '../model/files.js';
import type { CleanupSetting, Inventory, Leftover, Profile, Store } from '../model/inventory.js';
import type { FileKind } from '../model/outputs/report.js';
import type { Message } from '../model/outputs/show.js';
import type { Environment, Places } from '../model/places.js';
import type { Notice } from '../model/plan.js';
import type { Entry, Spot } from '../model/search.js';
import type { Item, Session } from '../model/session.js';
import type { ForgetStep } from '../model/step.js';
import type { SavedState } from '../model/stored/saved-state.js';
import type { Candidate, Lister, ListerSetting } from './listing.js';
import type { Contents, Damage, Reading } from './reading.js';

export interface Agent {
  name: AgentName;
  profiles: ProfileFinder;
  files: FileFinder;
  transcripts: TranscriptReader;
  client: Client;
  /** Left out for an agent that deletes nothing by itself. It then has no takeover. */
  cleanup?: BuiltinCleanup;
  /** Removes what the agent records of sessions apart from their files. */
  forget(steps: readonly ForgetStep[], places: Places): Promise<Forgotten>;
}

export interface Forgotten {
  /** By a step's path. The next run tries those steps again. */
  errors: Map<string, unknown>;
  /** What stays, and is not tried again. */
  notices: Notice[];
}

/** Where the agent's folders are. */
export interface ProfileFinder {
  /** The variable of the environment that names the folder in which the client works. */
  variable: string;
  /** The other variables that move its folders. */
  otherVariables: readonly string[];
  /** The `known` profiles, followed by those of this agent that need no declaration. */
  discover(places: Places, known: readonly Candidate[]): Candidate[];
  /** The folder in which people keep further profiles, each under its name. */
  homeOfNamed?(places: Places): string;
  /** Such a folder is on the disk of the home folder, so that missing means deleted or not made yet. */
  isInUsualPlace(path: string, places: Places): boolean;
  /** Folders that have sessions and are none of the `known` profiles. */
  undeclared?(places: Places, known: readonly Candidate[]): { name: string; path: string; ids: string[] }[];
  /** Whether the client has run in a folder, by the names at its top. */
  hasRun(has: (name: string) => boolean): boolean;
  open(path: string): Store;
  /** The store of a profile that is offline. The disk is not asked anything. */
  describe(path: string): Store;
  /** The files with which the client signs in. One that has keys only in some set-ups is not `surelySecret`. */
  signInFiles(roots: readonly string[], home: string): { file: string; surelySecret: boolean }[];
}

/** Which files are whose. */
export interface FileFinder {
  /** Starts one scan of all the agent's profiles. */
  lister(setting: ListerSetting): Lister;
  /** The ids that have a transcript in the store now. Throws if a folder cannot be listed. */
  idsIn(store: Store): string[];
  /** For an agent whose forks need a base. Each call of the result lists the store's recent forks as they are then. */
  watchForks?(store: Store): () => Fork[];
  /** When the owner deleted that session with the client, if the client leaves a sign of that. */
  purgedAt?(root: string, folder: string, id: string): number | undefined;
  /** The same signs, for all that was deleted after that time. Undefined when nothing was. */
  deletionsSince?(root: string, time: number): Deletions | undefined;
  /** The folders whose files the client or a sweep removes. */
  cleanedFolders(stores: readonly Store[], places: Places): string[];
  /** Files that look as if they held sessions, in a layout that is not known. */
  unknownFilesIn(store: Store): string[];
  /** Where a profile keeps typed and pasted text apart from any session, by slot. */
  sharedTexts: { history: { slot: string; idKey: string; timeKey: string }; paste?: string; plan?: string };
  /** What a leftover held, in a few words, by the folder that it is in. */
  contentsByArea: Partial<Record<string, string>>;
  kindOfOwned(item: Item, file: FileInfo): FileKind;
  kindOfLeftover(leftover: Leftover): FileKind;
  kindOfRest(store: Store, tree: Tree): FileKind;
}

/** One file whose earlier history is in another, both by their ids. */
export interface Fork {
  part: string;
  base: string;
}

export interface Deletions {
  /** Whether that session was deleted, from that project folder or from any. */
  has(id: string, folder?: string): boolean;
}

/** How to read one transcript. Its path may lead into a pack. All of this runs on any thread. */
export interface TranscriptReader {
  /** Adds the bytes from `start` to `end` to what was read `before` them. Throws if the file cannot be read. */
  read(path: string, end?: number, start?: number, before?: Reading): Reading;
  /** Left out if `read` always reads all of it. */
  readWhole?(path: string, end?: number): Reading;
  /** For an agent that keeps names apart from transcripts: the name of the one at that path in a profile. */
  nameOf?(path: string): string | undefined;
  contentsOf(file: FileInfo): Contents;
  /** Undefined when the file cannot be read. */
  findDamage(file: FileInfo): Damage | undefined;
  /** Whether most of it is records of unknown kinds. */
  isMostlyUnknown(path: string): boolean;
  /** In the order of the file, one message in memory at a time. The session's `later` transcripts may take some back. */
  conversationIn(path: string, tools: boolean, later?: readonly string[]): Iterable<Message>;
  /** The files that tool calls name near its start. */
  toolFilesIn(path: string): string[];
  /** Lines from which a usage reporter gets the transcript's totals, and which have no text. */
  usageIn?(path: string): Iterable<string>;
  /** Gives `take` all that a search covers, in any order. */
  findEntries(path: string, size: number, take: (entry: Entry, spot: Spot) => void): void;
  /** The entries of a line that `findEntries` has pointed to, so that `nth` picks the same one. */
  entriesIn(line: Buffer): Entry[];
  /** Gives `take` every text, those of tools too, until it returns true. It may skip what cannot match the `patterns`. */
  readToolTexts(path: string, patterns: readonly string[], take: (text: string) => boolean): void;
}

/** The agent's program. */
export interface Client {
  program: string;
  /** With this flag the client writes to a new session, and leaves the resumed one as it is. */
  forkFlag: string;
  /** A deletion for good runs it, so a timer has to find it. */
  isRunByDeletions?: true;
  /** The session in which the client runs the present command. */
  callingSessionIn(env: Environment): string | undefined;
  /** The sessions that are open in those profiles now. Throws rather than miss one. */
  openIn(roots: readonly string[]): OpenSession[];
  /** Keeps the client from opening or rewriting a session in that profile, until the returned function is called. */
  keepStill?(root: string): () => void;
  /** How to start it on a session, with `more` arguments. */
  resume(session: Session, how: Resuming): ClientProcess;
}

export interface OpenSession {
  sessionId: string;
  /** No later than the first file that its client wrote. */
  startedAt: number;
}

export interface Resuming {
  profile: Profile;
  places: Places;
  /** Undefined when the session's folder is gone. */
  cwd: string | undefined;
  more: readonly string[];
}

/** The setting by which the agent deletes old sessions. */
export interface BuiltinCleanup {
  defaultDays: number;
  settingOf(root: string, saved: SavedState): CleanupSetting;
  /** Fills in each profile's `cleanup.override`. It has to wait for the scan, which finds the projects. */
  noteOverrides(inventory: Pick<Inventory, 'profiles' | 'sessions'>, places: Places): void;
  /** The files besides a profile's that may set the period. */
  otherFiles(sessions: readonly Session[], places: Places): { ofProjects: string[]; managed: string[] };
  /** Undefined when the file is missing. Throws when it cannot be used. */
  periodAt(file: string): Period | undefined;
  /** Both throw when the text of a settings file, taken as latin1, is not valid. */
  periodIn(text: string): Period;
  withPeriod(text: string, value: string | null): string;
}

export interface Period {
  /** The value as the file spells it; null when the key is absent. */
  written: string | null;
  /** Undefined when the key is absent or invalid. */
  days: number | undefined;
  line: number | undefined;
}
