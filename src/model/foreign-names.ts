import { idInName } from './ids.js';

const SYNC_TOOL_NAME =
  /\.sync-conflict-|conflicted copy|\.icloud$|^\.(?:st|syncthing|nfs|DS_Store|git|sessionctl)|^\._/;

const CONFLICT_MARKS = [
  // Syncthing, ownCloud, rclone
  /[._-](?:sync-)?conflict[^.]*/,
  // Dropbox, Nextcloud, Seafile, Google Drive
  / ?\([^()]*\)/,
  // iCloud Drive, the Finder
  / (?:\d+|copy)/,
].map(({ source }) => source);
/** Before the last extension, before both of a pack's, or at the end. */
const CONFLICT_MARK = new RegExp(`(?:${CONFLICT_MARKS.join('|')}){1,4}(?=(?:\\.tar)?\\.[a-z]+$|$)`, 'i');

/** For a sync tool's conflict copy of a session's file, the name of the original: `ID.jsonl` for `ID 2.jsonl`. */
export function originalOfConflict(name: string): string | undefined {
  const original = name.replace(CONFLICT_MARK, '');
  return original === name || idInName(original) === undefined ? undefined : original;
}

/** A sync tool's file, one of sessionctl's temporary files, or a name that is not UTF-8, which no path string can reach. */
export function isForeignName(name: string): boolean {
  return SYNC_TOOL_NAME.test(name) || name.includes('\uFFFD') || originalOfConflict(name) !== undefined;
}
