import type { Standing } from '../session.js';

export interface PinEntry {
  id: string;
  /** Of the copy that leads. `unseen`: it has no transcript yet, is on a disk that is away, or is gone. */
  standing: Standing | 'trashed' | 'unseen';
  profile: string | null;
  project: string | null;
  title: string | null;
  lastActive: string | null;
  /** Whether the vault has it, as a safety copy or in the archive. */
  inVault: boolean;
}

/** `sessionctl pin --list --json` */
export type PinsOutput = PinEntry[];
