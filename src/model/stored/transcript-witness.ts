import type { Inode } from '../files.js';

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

/** What runs have seen of one profile's part of the vault. */
export interface VaultRecord {
  /** By session id. */
  witnesses: Partial<Record<string, Witness>>;
  /** The last hard link that was tried became a copy, as on a FAT disk or across two mounts of one device. */
  linksFail: boolean;
}
