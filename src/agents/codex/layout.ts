// Where Codex keeps things in its home. Observed with Codex 0.177.4.
export const SESSIONS = 'sessions';
/** `codex archive` moves a thread's files here. To sessionctl, such a thread is still in its profile. */
export const ARCHIVED_SESSIONS = 'archived_sessions';
export const ROLLOUT_FOLDERS = [SESSIONS, ARCHIVED_SESSIONS];
/** Has a folder for each thread. The images are the user's work, so they go only with their thread. */
export const IMAGES = 'generated_images';
const SHELL_SNAPSHOTS = 'shell_snapshots';

/** Codex has no project folders. This stands in for one, and names the vault's folder of packs. */
export const FOLDER = 'threads';

/** What costs nothing to lose. The rest of `.tmp` has locks, and the log database may be open. */
export const CACHES: readonly { folder: string; names: RegExp }[] = [
  { folder: '.tmp/marketplaces/.staging', names: /./ },
  { folder: 'log', names: /^codex-tui\.log$/ },
  { folder: SHELL_SNAPSHOTS, names: /^[0-9a-f-]{36}\./ },
];
