// The names that Claude Code gives to things.
import { createHash } from 'node:crypto';

const UUID = '[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}';
const ID_NAME = new RegExp(`^${UUID}(?:$|\\.)`);
const TODO_NAME = new RegExp(`^${UUID}-agent-`);
const SYNC_TOOL_NAME =
  /\.sync-conflict-|conflicted copy|\.icloud$|^\.(?:st|syncthing|nfs|DS_Store|git|sessionctl)|^\._/;

export const ID_LENGTH = 36;
export const DEFAULT_CLEANUP_DAYS = 30;
export const TOOL_RESULT = new RegExp(`^${UUID}/tool-results/[\\w-][\\w.-]*(?<!\\.)`);

/** The folders that the built-in cleanup empties although no session need own what is in them. */
export const CACHE_AREAS: ReadonlySet<string> = new Set(['backups', 'debug', 'paste-cache', 'plans', 'todos']);

/** The folders in which the client is known to keep a session's own files. */
export const KEYED_AREAS: ReadonlySet<string> = new Set(['file-history', 'jobs', 'session-env', 'tasks', 'todos']);

/** The folder in which running clients register. */
export const REGISTRY = 'sessions';

/** What people write, and what the client keeps for all sessions. A name that looks like an id means nothing here. */
const UNOWNED_AREAS: ReadonlySet<string> = new Set(
  'agents commands hooks ide local memory output-styles plugins projects rules sessions skills state'.split(' '),
);

/** What people and their hooks save there is meant to outlive its session. */
const SAVED_AREA = /archiv|backup|export|saved|summar|transcript/i;

export function mayHoldSessionFiles(area: string, isVault: boolean): boolean {
  const isSaved = !isVault && SAVED_AREA.test(area) && !CACHE_AREAS.has(area);
  return !area.startsWith('.') && !UNOWNED_AREAS.has(area) && !isSaved;
}

/** Also true of sessionctl's own temporary files, and of a name that is not UTF-8, which no path string can reach. */
export function isForeignName(name: string): boolean {
  return SYNC_TOOL_NAME.test(name) || name.includes('\uFFFD');
}

/** The session id that an entry of a profile's folder is named after. In `jobs/`, only its first 8 characters. */
export function idNamedBy(name: string, area: string): string | undefined {
  if (ID_NAME.test(name) || (area === 'todos' && TODO_NAME.test(name))) return name.slice(0, ID_LENGTH);
  return area === 'jobs' && /^[0-9a-f]{8}$/.test(name) ? name : undefined;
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

export function repositoryOfWorktree(path: string): string {
  return path.replace(/(?<=.)\/\.claude\/worktrees\/.+$/s, '');
}

/** The file that `claude purge` leaves for a transcript that it deleted, from the profile's root. */
export function tombstoneOf(folder: string, id: string): string {
  return `state/deleted-transcripts/${createHash('sha256').update(`${folder}/${id}.jsonl`).digest('hex')}`;
}
