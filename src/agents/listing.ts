// What a scan and an agent tell each other about files.
import type { PackNotes } from '../inventory/vault/pack-cache.js';
import type { AgentName } from '../model/agents.js';
import type { Comparison, FileInfo } from '../model/files.js';
import type { Inventory, Leftover, Profile } from '../model/inventory.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import type { LooseCopy } from '../model/session-copy.js';
import type { Copy, Item, Session, Standing } from '../model/session.js';
import type { SavedState } from '../model/stored/saved-state.js';
import type { TextProbes } from '../model/text-probes.js';
import type { Reading } from './reading.js';

/** A folder that may be a profile. */
export interface Candidate {
  name: string;
  path: string;
  agent: AgentName;
  source: 'declared' | 'found' | 'environment' | 'vault';
}

export interface ListerSetting {
  /** Those of this agent. */
  profiles: readonly Profile[];
  places: Places;
  policy: Policy;
  saved: SavedState;
  /** Sessions in other project folders may be left out. So is then all that has no owner, since it may have one there. */
  projectFolders: ReadonlySet<string> | undefined;
  /** Reads both files. */
  compareFiles: (a: FileInfo, b: FileInfo) => Comparison;
  /** For `packedCopy`. */
  packNotes: PackNotes;
  onListed: ((sessions: number) => void) | undefined;
}

/** A scan lists each store, reads the transcripts, and then asks for what depends on them. */
export interface Lister {
  listProfile(profile: Profile): Listing;
  listVault(profile: Profile): Listing;
  settle(found: Found, readingOf: (copy: Copy) => Reading | undefined): Found;
  /** Adds to the sessions what the agent records apart from their transcripts. */
  complete(sessions: readonly Session[], leftovers: readonly Leftover[]): Extras;
}

export interface Listing {
  copies: ListedCopy[];
  leftovers: Leftover[];
  /** Folders that could not be listed, so that they may hide sessions. */
  blindSpots: string[];
  linkTargets: string[];
  loose?: LooseCopy[];
}

/** Its `transcript` is the one that has its facts. Further transcripts are among its items. */
export interface ListedCopy extends Copy {
  id: string;
  items: Item[];
  behindLink: boolean;
  /** For a pack: what its transcript says, as that was noted when it was made. */
  reading?: Reading;
}

/** A session's files in its profile, and in the vault. */
export interface Pair {
  profile: Profile;
  standing: Standing;
  inProfile: ListedCopy | undefined;
  inVault: ListedCopy | undefined;
  /** The one that holds the history. */
  main: ListedCopy;
}

export interface Found {
  pairs: Pair[];
  leftovers: Leftover[];
}

/** What only some agents have. */
export interface Extras extends Pick<Inventory, 'sharedFolders' | 'agentWorktrees'> {
  /** Does the same as `complete` for a session that no scan lists, such as one in the trash. */
  annotate?: (session: Session) => void;
  texts?: Partial<
    Pick<TextProbes, 'histories' | 'threadRecords' | 'nameOf' | 'sharingMessages' | 'summingUp' | 'filesMentioning'>
  >;
}

/** A name for a profile that none of the others has. */
export function freeName(wanted: string, taken: readonly { name: string }[]): string {
  let name = wanted;
  for (let number = 2; taken.some((other) => other.name === name); number++) name = `${wanted}-${number}`;
  return name;
}
