// One id can be in several profiles, a backup, the archive, the trash, and a sync tool's conflict copy.
import type { FileInfo, PackRemains, SavedFile } from './files.js';
import type { SessionRef } from './plan.js';
import type { Item, Session } from './session.js';
import type { TrashEntry } from './stored/trash.js';

export interface TrashedSession extends SessionRef {
  entry: TrashEntry;
  transcript: FileInfo;
  /** Where the transcript was. */
  from: string;
}

/** One transcript of a conversation, wherever it is. */
export interface SessionCopy {
  id: string;
  profile: string;
  place: 'profile' | 'vault' | 'trash' | 'conflict';
  /** The name of the project folder. */
  folder: string;
  transcript: FileInfo;
  /** The inventory's session that it is a part of. Rules judge that, and actions are planned on it. */
  owner?: Session;
  trashed?: TrashedSession;
  /** Something took its place on purpose, as with `restore --force`. It comes after every other copy. */
  isSetAside?: boolean;
  /** It alone, with the facts of its own transcript, to be shown or copied. The first call may read the file. */
  session: () => Session;
}

/** A transcript or a pack that lies in a store, and that no session owns. No rule removes it. */
export interface LooseCopy {
  id: string;
  profile: string;
  /** In the `vault`, it is a further copy that an import brought. */
  place: 'conflict' | 'vault';
  folder: string;
  file: FileInfo;
}

export interface CopyProbes {
  loose: readonly LooseCopy[];
  /** What a pack holds, the transcript first. Empty when it is damaged. */
  itemsIn(pack: string): Item[];
  /** False for a transcript in a damaged pack. */
  isWhole(transcript: FileInfo): boolean;
  /** Reads all of a damaged pack. */
  remainsOf(pack: string): PackRemains;
  /** Whether a file has the saved bytes, and perhaps more after them. */
  startsWith(file: FileInfo, saved: SavedFile): boolean;
}

/** Whether it is the transcript that its owner's rules and actions go by. */
export function isMainCopy({ owner, transcript }: SessionCopy): boolean {
  return transcript === (owner?.standing === 'present' ? owner.inProfile : owner?.inVault)?.transcript;
}
