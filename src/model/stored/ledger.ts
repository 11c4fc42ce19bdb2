// What runs have seen of each session. Without it, rules wait longer, and a loss in the vault goes unnoticed.
import type { Inode } from '../files.js';
import type { ScrubRecord } from './scrub.js';

/** A vault transcript as a run last saw it whole. A hard link changes with its original, so only this shows a loss. */
export interface Witness {
  ino: Inode;
  size: number;
  mtimeMs: number;
  /** A digest of its last bytes. */
  tail: string;
  /** A later run found it overwritten. */
  isBroken?: boolean;
}

/** Each session that a real `apply` has seen has one, if only an empty one. */
export interface SessionNote {
  /** For one that is missing from its profile: when a run last saw it there. */
  lastSeen?: number;
  /** Only the vault held it when a run last looked. */
  lastCopy?: object;
  witness?: Witness;
  /** The policies whose last complete run left it in place, by their keys in `baselines`. */
  keptBy?: string[];
}

export interface Ledger {
  /** By `PROFILE/ID`. */
  notes: Record<string, SessionNote>;
  /** The profiles whose last hard link into the vault became a copy, as on a FAT disk or across two mounts of one device. */
  linksFail: string[];
  /** For each policy file: when its last complete run scanned, and a digest of the rules that judged. */
  baselines: Record<string, { time: number; judge: string }>;
  scrub?: ScrubRecord;
}

export interface Noted {
  profile: string;
  id: string;
}

export const emptyLedger = (): Ledger => ({ notes: {}, linksFail: [], baselines: {} });

export function noteOf({ notes }: Ledger, { profile, id }: Noted): Readonly<SessionNote> {
  return notes[`${profile}/${id}`] ?? {};
}

/** The session's note, to be changed. It is added if there is none. */
export function editNote({ notes }: Ledger, { profile, id }: Noted): SessionNote {
  return (notes[`${profile}/${id}`] ??= {});
}

export function* notesIn({ notes }: Ledger): Generator<Noted & { note: SessionNote }> {
  for (const [key, note] of Object.entries(notes)) {
    const slash = key.lastIndexOf('/');
    yield { profile: key.slice(0, slash), id: key.slice(slash + 1), note };
  }
}
