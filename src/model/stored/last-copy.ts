/** A session that only the vault held when a run last looked. */
export interface LastCopy {
  profile: string;
  /** For an archived one: the mtime of its part's label, which changes only if the part is deleted and made again. */
  labelledAt?: number;
}

export interface LastCopies {
  file: string;
  byId: ReadonlyMap<string, LastCopy>;
}
