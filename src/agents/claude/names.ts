// The names that Claude Code gives to things.
import { createHash } from 'node:crypto';

export const UUID = '[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}';
const ID_NAME = new RegExp(`^${UUID}(?:$|\\.)`);
const EVICTED = new RegExp(`^\\.${UUID}\\.(?:jsonl|tar\\.br)\\.icloud$`);
const SYNC_TOOL_NAME =
  /\.sync-conflict-|conflicted copy|\.icloud$|^\.(?:st|syncthing|nfs|DS_Store|git|sessionctl)|^\._/;

export const ID_LENGTH = 36;
export const DEFAULT_CLEANUP_DAYS = 30;
export const TOOL_RESULT = new RegExp(`^${UUID}/tool-results/[\\w-][\\w.-]*(?<!\\.)`);

/** The folder in which running clients register. */
export const REGISTRY = 'sessions';

/** Also true of sessionctl's own temporary files, and of a name that is not UTF-8, which no path string can reach. */
export function isForeignName(name: string): boolean {
  return SYNC_TOOL_NAME.test(name) || name.includes('\uFFFD');
}

/** iCloud leaves `.NAME.icloud` in place of a file that it has taken off the disk. This is one of a transcript or a pack. */
export function isEvictedSessionFile(name: string): boolean {
  return EVICTED.test(name);
}

/** The id in a name of the form `ID` or `ID.*`. */
export function idNamedBy(name: string): string | undefined {
  return ID_NAME.test(name) ? name.slice(0, ID_LENGTH) : undefined;
}

export function isAgentTranscript(name: string): boolean {
  return name.startsWith('agent-') && name.endsWith('.jsonl');
}

/** Whether the file's records are messages with uuids. */
export function isTranscript(name: string): boolean {
  return isAgentTranscript(name) || (ID_NAME.test(name) && name.startsWith('.jsonl', ID_LENGTH));
}

const VOLATILE = new RegExp(
  `/(?:tasks|todos|session-env|jobs|debug)/[0-9a-f]{8}[^/]*(?:/[^/]+)?$|/(?:custom-title|archived|starter|[^/]*\\.meta)\\.json$`,
);

/** Small records of state that the client rewrites or deletes as it works. */
export function isVolatile(path: string): boolean {
  return VOLATILE.test(path);
}

const LONGEST_FOLDER_NAME = 200;

/** The name of a project's folder under `projects/`. It cannot be decoded. */
export function encodeProject(path: string): string {
  const name = path.replace(/[^A-Za-z0-9]/g, '-');
  if (name.length <= LONGEST_FOLDER_NAME) return name;
  let hash = 0;
  for (let at = 0; at < path.length; at++) hash = (Math.imul(hash, 31) + path.charCodeAt(at)) | 0;
  return `${name.slice(0, LONGEST_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

/** The file that `claude purge` leaves for a transcript that it deleted, from the profile's root. */
export function tombstoneOf(folder: string, id: string): string {
  return `state/deleted-transcripts/${createHash('sha256').update(`${folder}/${id}.jsonl`).digest('hex')}`;
}

/** From the folder in which the client makes a repository's worktrees to the path's end. */
export const CLIENT_WORKTREE = /(?<=.)\/\.claude\/worktrees\/.+$/s;
