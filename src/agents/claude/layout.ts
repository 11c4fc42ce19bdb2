// The one table of what Claude Code writes where. A newly found folder gets a row; what has none is somebody else's.
import { REGISTRY } from './names.js';
import { UUID } from '../../model/ids.js';
import { ACCOUNT_FILE } from './slots.js';

export interface LayoutRow {
  /** The client's temp root or its folder of logs, which all profiles share. Left out, it is a profile. */
  root?: 'temp' | 'log';
  /** From that root. `*` stands for the rest of a name, such as that of each project's folder. */
  folder: string;
  /** The names that the client writes there. The first group is what `tie` says. */
  names: RegExp;
  /** Left out, the entry may be a file or a folder. */
  only?: 'file' | 'folder';
  /** What ties an entry to a session. */
  tie?: 'id' | 'short-id' | 'slug' | 'paste-hash';
  /** Whether it is copied, archived and protected with its session. */
  travels?: true;
  /**
   * How `cleanupPeriodDays` governs an entry that no session owns. The loss of a `cache` costs nothing, so a rule may
   * take it sooner. Left out, the client never removes it.
   */
  expires?: 'cache' | 'period';
}

export const EACH_PROJECT = 'projects/*';

const named = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
const ANY = /./;
const BY_ID = { names: named(`(${UUID})`), tie: 'id', travels: true, expires: 'period' } as const;
const filesEndingIn = (endings: string, ...folders: string[]): LayoutRow[] =>
  folders.map((folder) => ({ folder, names: named(`.+\\.(?:${endings})`), only: 'file', expires: 'period' }));
const everythingIn = (only: LayoutRow['only'], ...folders: string[]): LayoutRow[] =>
  folders.map((folder) => ({ folder, names: ANY, only, expires: 'period' }));
const asCaches = (rows: readonly LayoutRow[]): LayoutRow[] => rows.map((row) => ({ ...row, expires: 'cache' }));
const LOG_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z\.(?:jsonl|txt)$/;

/** In each folder, the first row that fits a name counts. Observed with Claude Code 2.1.358. */
export const LAYOUT: readonly LayoutRow[] = [
  { ...BY_ID, folder: EACH_PROJECT, only: 'folder' },
  { ...BY_ID, folder: EACH_PROJECT, names: named(`(${UUID})\\.(?:jsonl(?:\\.superseded-.+)?|orphaned-.+\\.jsonl)`) },
  // A transcript that a handoff retired, and a file that a rollback kept because its name was taken again.
  {
    folder: EACH_PROJECT,
    names: named(`(${UUID})(?:\\.jsonl)?\\.(?:bak(?:\\.kept-.+)?|kept-.+)`),
    tie: 'id',
    travels: true,
  },
  ...['file-history', 'session-env', 'tasks', 'uploads', 'dev-mods'].map((folder): LayoutRow => ({
    ...BY_ID,
    folder,
    only: 'folder',
  })),
  { ...BY_ID, folder: 'jobs', names: /^([0-9a-f]{8})$/, only: 'folder', tie: 'short-id' },
  { ...BY_ID, folder: 'debug', names: named(`(${UUID})\\.txt`), only: 'file', expires: 'cache' },
  { ...BY_ID, folder: 'todos', names: named(`(${UUID})(?:-agent-.+)?\\.json`), only: 'file', expires: 'cache' },
  {
    folder: 'plans',
    names: /^([a-z0-9]+(?:-[a-z0-9]+)+?)(?:-agent-\w+)?\.md$/,
    only: 'file',
    tie: 'slug',
    travels: true,
    expires: 'cache',
  },
  { folder: 'paste-cache', names: /^([0-9a-f]+)\.txt$/, only: 'file', tie: 'paste-hash', expires: 'cache' },
  { folder: 'backups', names: /^\.claude\.json\.(?:backup|corrupted)\.\d+$/, only: 'file', expires: 'cache' },

  { folder: '', names: /^(?:daemon\.log(?:\.1)?|mcp-needs-auth-cache\.json)$/, only: 'file', expires: 'cache' },
  { folder: 'shell-snapshots', names: /^snapshot-.+\.sh$/, only: 'file', expires: 'cache' },
  ...asCaches([
    ...filesEndingIn('json', 'telemetry', 'traces', 'mcp-discovery-cache', 'cache/model-catalog'),
    ...filesEndingIn('json|txt', 'startup-perf'),
    ...everythingIn('file', 'child-logs'),
    ...everythingIn(undefined, 'statsig'),
  ]),

  { folder: 'state/deleted-transcripts', names: /^[0-9a-f]{64}$/, only: 'file', expires: 'period' },
  ...filesEndingIn('sh', 'shell-snapshots'),
  ...filesEndingIn('zip', 'feedback-bundles', 'shares'),
  ...filesEndingIn('html', 'usage-data'),
  ...filesEndingIn('json', 'usage-data/facets', 'usage-data/session-meta', 'remote-control/fork-seeds'),
  ...filesEndingIn('json', 'jobs/settled', 'daemon/dispatch', 'daemon/dispatch/rejected'),
  ...filesEndingIn('jsonl', 'state/served-calls'),
  ...everythingIn('folder', 'tasks', 'dev-mods', 'shares', 'skills/.trash', 'plugins/.trash'),
  // People's hooks write to `logs/` too, so it is no cache.
  ...everythingIn(undefined, 'logs', 'access-audit'),
  ...everythingIn(undefined, `${EACH_PROJECT}/cloud-snapshots`, `${EACH_PROJECT}/tiny_memory`),

  // Each project's folder, and `bash-edit-diff`.
  { root: 'temp', folder: '*', names: BY_ID.names, only: 'folder', tie: 'id', expires: 'period' },
  { root: 'log', folder: '*/mcp-logs-*', names: LOG_NAME, only: 'file', expires: 'cache' },
  { root: 'log', folder: '*/errors', names: LOG_NAME, only: 'file', expires: 'cache' },
];

export const IN_PROFILES = LAYOUT.filter(({ root }) => root === undefined);

export interface Recognised {
  row: LayoutRow;
  /** The id, short id, slug or hash in the name. */
  key: string | undefined;
}

/** Undefined for a name that the client does not write by those rows. */
export function recognise(rows: readonly LayoutRow[], name: string, isFolder: boolean): Recognised | undefined {
  for (const row of rows) {
    const match = row.only === (isFolder ? 'file' : 'folder') ? null : row.names.exec(name);
    if (match) return { row, key: match[1] };
  }
  return undefined;
}

/** What people write, and what the client keeps for all sessions. A name that looks like an id means nothing here. */
const UNOWNED: ReadonlySet<string> = new Set(
  'agent-memory agents commands hooks ide local memory output-styles projects rules sessions workflows'.split(' '),
);
const LISTED: ReadonlySet<string> = new Set(IN_PROFILES.map(({ folder }) => folder.replace(/\/.*/, '')));
/** What people and their hooks save there is meant to outlive its session. */
const SAVED = /archiv|backup|export|saved|summar|transcript/i;

/** Whether a folder at the top of a profile is none that we know: a hook's, a later client's, or somebody's own. */
export function isUnknownFolder(name: string): boolean {
  return !name.startsWith('.') && !LISTED.has(name) && !UNOWNED.has(name);
}

/** Whether a folder at the top of a profile is one in which a hook, or a later client, may keep files by session id. */
export function isUnlistedFolder(name: string): boolean {
  return isUnknownFolder(name) && !SAVED.test(name);
}

/** Whether a leftover of that area is counted among the logs. */
export const isLogArea = (area: string): boolean => ['debug', 'logs', 'child-logs'].includes(area);

/**
 * Whether the client has run in a folder, by the names at its top. One file of a profile proves nothing, since people
 * copy those to their backups. A running client also makes a folder: its registry, or in older versions one of the others.
 */
export function hasClientRun(has: (name: string) => boolean): boolean {
  return has('.last-cleanup') || (has(ACCOUNT_FILE) && [REGISTRY, 'shell-snapshots', 'statsig'].some(has));
}
