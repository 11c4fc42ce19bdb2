const SYNC_TOOL_NAME =
  /\.sync-conflict-|conflicted copy|\.icloud$|^\.(?:st|syncthing|nfs|DS_Store|git|sessionctl)|^\._/;

/** A sync tool's file, one of sessionctl's temporary files, or a name that is not UTF-8, which no path string can reach. */
export function isForeignName(name: string): boolean {
  return SYNC_TOOL_NAME.test(name) || name.includes('\uFFFD');
}
