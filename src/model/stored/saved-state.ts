import type { Worktree } from '../session.js';
import type { Ledger } from './ledger.js';
import type { Pins } from './pins.js';
import type { TrashIndex } from './trash.js';

/** A path that leads through a symbolic link, and where it ends. */
export interface Link {
  path: string;
  target: string;
}

/** Other names of folders, which protect even after the disk has stopped showing them. */
export interface SeenNames {
  links: readonly Link[];
  worktrees: readonly Worktree[];
  /** Each folder that has been the user's home. */
  homes: readonly string[];
  /** By the path of a project, or of a folder around one: what tells that folder from every other after a rename. */
  identities: Readonly<Record<string, string>>;
}

/** What `relink` recorded for a session. */
export interface Alias {
  project: string;
  /** The paths that it had before a second `relink`. */
  former: readonly string[];
  /** `import` wrote it, so the folder may be yet to come. */
  imported?: boolean;
  /** It had a name there that its agent keeps apart from its files, so `named` stays unknown here. */
  wasNamed?: boolean;
}

/** What runs have noticed and could not find out again. Without it, rules wait longer and know fewer names. */
export interface Observations {
  /** When the last real `apply` scanned. */
  scannedAt?: number;
  clockJumpedAt?: number;
  /** By project. */
  missingSince: Record<string, number>;
  /** The losses of folders that a run has told of, as `lossOf` spells them. */
  missed: readonly string[];
  /** By the path of a profile or of the vault. */
  offlineSince: Record<string, number>;
  /** Each folder that has been the vault, and since when. */
  vaults: Record<string, number>;
  names: SeenNames;
}

export interface Clock {
  seenAt: number;
  /** How far the clock has gone back since its last leap. Putting it right is a leap of at least that much. */
  setBack?: number;
  /** The last leap ahead. */
  jumpedFrom?: number;
  jumpedAt?: number;
}

export interface StateRecord<Fields> {
  /** Where an action writes it. */
  path: string;
  /** Undefined when there is no such record. */
  fields: Fields | undefined;
}

/** All that sessionctl remembers, as a scan needs it. */
export interface SavedState {
  /** When it was read. */
  now: number;
  observations: Observations;
  /** When each session id, or path that no session owns, was last restored. */
  holds: ReadonlyMap<string, number>;
  /** The ids whose hold does not stop packing. */
  packable: ReadonlySet<string>;
  /** What this machine's runs have left in the vault and in the names of their markers. */
  tokens: readonly string[];
  /** The project that each relinked session now belongs to, by id. */
  aliases: ReadonlyMap<string, Alias>;
  aliasFolder: string;
  pins: Pins;
  /** It is read on the first call. */
  ledger: () => Ledger;
  /** Every id that a real run has seen as a session. */
  seenIds: () => ReadonlySet<string>;
  /** Every folder that a run has exported to. */
  exportFolders(): string[];
  trash: TrashIndex;
  /** There is such a record if a marker was left in that folder. */
  marked(folder: string): StateRecord<object>;
  /** There is such a record if that settings file's period was taken over. */
  cleanup(settingsFile: string): StateRecord<{ days?: number }>;
}

/** `total` is Infinity while it is unknown. The line goes when `done` reaches it. */
export type Progress = (label: string, done: number, total: number, unit?: 'bytes') => void;
