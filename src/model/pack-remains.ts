/** A file, or its first lines, that lies before the damage in a pack. */
export interface SavedFile {
  /** Its path in the archive. */
  name: string;
  /** Where its bytes start in the tar stream. */
  offset: number;
  size: number;
  /** The SHA-256 of those bytes. */
  digest: string;
  isWhole: boolean;
}

export interface PackRemains {
  /** In the order of the archive, so the transcript comes first. */
  files: SavedFile[];
  /** False when nothing tells where the damage starts, so that some of the bytes may be wrong. */
  isCertain: boolean;
}
