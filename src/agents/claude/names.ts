// The names that Claude Code gives to things.
import { originalOfConflict } from '../../model/foreign-names.js';
import { ID_LENGTH, idNamedBy, UUID } from '../../model/ids.js';

const EVICTED = new RegExp(`^\\.${UUID}\\.(?:jsonl|tar\\.br)\\.icloud$`);

/** The vault numbers the versions that it keeps. */
const TRANSCRIPT_ENDING = /^(?:\.\d+)?\.jsonl/;

export const DEFAULT_CLEANUP_DAYS = 30;
export const TOOL_RESULT = new RegExp(`^${UUID}/tool-results/[\\w-][\\w.-]*(?<!\\.)`);

/** The folder in which running clients register. */
export const REGISTRY = 'sessions';

/** iCloud leaves `.NAME.icloud` in place of a file that it has taken off the disk. This is one of a transcript or a pack. */
export function isEvictedSessionFile(name: string): boolean {
  return EVICTED.test(name);
}

export function isAgentTranscript(name: string): boolean {
  return name.startsWith('agent-') && name.endsWith('.jsonl');
}

/** Whether the file's records are messages with uuids. */
export function isTranscript(name: string): boolean {
  const original = originalOfConflict(name) ?? name;
  return (
    isAgentTranscript(name) || (idNamedBy(original) !== undefined && TRANSCRIPT_ENDING.test(original.slice(ID_LENGTH)))
  );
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

/** From the folder in which the client makes a repository's worktrees to the path's end. */
export const CLIENT_WORKTREE = /(?<=.)\/\.claude\/worktrees\/.+$/s;
