// What goes from one machine to another, by `bundle` and `import`.
import type { FileInfo, Tree } from './files.js';
import type { Notice } from './plan.js';
import type { SessionCopy } from './session-copy.js';
import type { Placed } from './session-files.js';
import type { BundledProfile } from './stored/bundle.js';
import type { Alias } from './stored/saved-state.js';

/** One copy of a session, with only the files that are safe to take from a stranger. */
export interface Portable {
  copy: SessionCopy;
  isArchived: boolean;
  pack: PortablePack | undefined;
  /** Those outside the pack. Without one, the transcript comes first. */
  files: Placed[];
  /** Paths that stay behind though they are the session's: links, devices, and names that the client does not write. */
  leftOut: string[];
  /** The first call reads the side files. */
  fingerprint: () => string;
}

export interface PortablePack {
  file: FileInfo;
  /** Those in it that may be taken. */
  files: Placed[];
  /** Set when not all of it may be taken: the names of the items that may. */
  keeps: string[] | undefined;
}

/** A project's memory in one profile. */
export interface PortableMemory {
  profile: string;
  /** The name of the project folder. */
  folder: string;
  tree: Tree;
}

/** All that a store has to give. */
export interface Shipment {
  /** The ids of those with a name that is in none of their files. */
  named: ReadonlySet<string>;
  profiles: BundledProfile[];
  /** The copies of one id are in order. */
  sessions: Portable[];
  memories: PortableMemory[];
  pins: ReadonlySet<string>;
  aliases: ReadonlyMap<string, Alias>;
  /** The folders that were the home where the sessions were held. Empty when that is not known. */
  homes: readonly string[];
  /** What the source's profiles say that an archive has, which may lie outside the source. */
  archivesElsewhere?: readonly { host: string; vault: string; ids: readonly string[] }[];
  /** About what could not be taken. */
  notices: Notice[];
}

export function storedBytesIn({ pack, files }: Portable): number {
  return files.reduce((total, { file }) => total + file.size, pack?.file.size ?? 0);
}
