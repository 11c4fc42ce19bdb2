// What the scrub remembers: where it is in its round of the packs, and what it has found.

/** `unreadable`: the system refused, which may pass. `note-differs`: the pack is whole, but its note is another's. */
export type PackFault = 'damaged' | 'unreadable' | 'note-differs';

export interface ScrubRecord {
  /** When a run last took its share. */
  at: number;
  /** The key of the last pack that it read in turn. */
  cursor: string;
  /** When a round last ended. */
  roundEndedAt?: number;
  /** By key. A fault holds only while its file's ctime stays, so a pack that is put back from a backup is read again. */
  faults: Record<string, { fault: PackFault; ctimeMs: number }>;
  /** The ids whose loss from the vault has failed a run. */
  lost: string[];
}
