// Where a session's words are, outside its own files. Only a deletion for good asks, so a scan reads none of it.
import type { AgentName } from './agents.js';
import type { FileInfo } from './files.js';
import type { Copy, Session } from './session.js';

/** A line of a profile's prompt history, without its text. */
export interface HistoryLine {
  /** Older clients wrote none. */
  id: string | undefined;
  /** As the line spells it; empty when it has none. */
  project: string;
  /** Infinity when the line has none, so that it is never old. */
  time: number;
  bytes: number;
  /** The files that hold what was pasted into the prompt. */
  pastes: readonly string[];
}

export interface PromptHistory {
  /** Left out for the default agent. */
  agent?: AgentName;
  profile: string;
  /** In the profile. It may be a link. */
  path: string;
  lines: readonly HistoryLine[];
  /** The session ids in lines that do not parse. Such lines are never removed. */
  idsInDamage: ReadonlySet<string>;
  /** Why the file cannot be read or replaced. */
  obstacle: string | undefined;
  /** It has a hard link outside the profiles, which keeps the old lines when the file is replaced. */
  isLinkedElsewhere: boolean;
}

/** An index or a database in which an agent keeps the names or the text of its threads. */
export interface ThreadRecords {
  agent: AgentName;
  profile: string;
  path: string;
  ids: ReadonlySet<string>;
  /** The threads whose records go if those of this one do, itself included. */
  familyOf: (id: string) => string[];
  /** Why it cannot be read. */
  problem?: string;
}

export interface TextProbes {
  /** Of each online profile that has one. */
  histories(): readonly PromptHistory[];
  threadRecords(): readonly ThreadRecords[];
  /** The name that an agent keeps apart from a session's files. Asking reads no transcript. */
  nameOf(id: string): string | undefined;
  /** Those of `others` that share a first message with one of the `transcripts`, as a fork and its parent do. */
  sharingMessages(transcripts: readonly FileInfo[], others: readonly FileInfo[]): Set<FileInfo>;
  /** Those of `others` that have a generated title of one of the `transcripts`. */
  summingUp(transcripts: readonly FileInfo[], others: readonly FileInfo[]): FileInfo[];
  /** Every path near the top of a profile that has one of the ids in its name, whoever wrote it. */
  pathsNamedAfter(ids: ReadonlySet<string>): string[];
  /** The logs, lists and copies that no session owns and that have one of the ids inside. `folders` are the projects'. */
  filesMentioning(ids: ReadonlySet<string>, folders: ReadonlySet<string>): string[];
  /** The folders that look like profiles and that the policy does not declare, with the ids of their transcripts. */
  undeclaredProfiles(): readonly { path: string; ids: readonly string[] }[];
  /** Where a symbolic link leads. Undefined when nothing is there. */
  targetOf(link: string): string | undefined;
  /** How many hard links a file has. */
  linkCountOf(path: string): number;
  /** Describes what is left of a session as a session. `cwd` stands in where the files record none. */
  sessionFrom(id: string, profile: string, copy: Copy, cwd?: string): Session;
}
