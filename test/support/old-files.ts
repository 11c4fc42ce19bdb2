// A file in every place that the client's cleanup is known to look at. In a path, PROJECT is the project's folder name,
// TEMP and LOGS are the client's folders outside the profile, and an ID is that of a session: see `plantOldFiles`.
import { lutimesSync, readdirSync } from 'node:fs';
import { DAY, folderOf, uuidOf } from './transcripts.js';

const LOG_NAME = '2026-01-02T03-04-05-678Z';
const inProfile = (...paths) => paths.map((path) => `.claude/${path}`);

export const CACHES = [
  ...inProfile(
    'backups/.claude.json.backup.1700000000000',
    'debug/GONE_ID.txt',
    'todos/GONE_ID-agent-GONE_ID.json',
    'plans/quiet-green-heron.md',
    'paste-cache/0123456789abcdef.txt',
    'shell-snapshots/snapshot-bash-1700000000000-abc123.sh',
    'statsig/statsig.cached.evaluations.1',
    'telemetry/events.json',
    'traces/trace.json',
    'mcp-discovery-cache/server.json',
    'startup-perf/start.json',
    'startup-perf/start.txt',
    'child-logs/child.log',
    'cache/model-catalog/models.json',
    'daemon.log',
    'daemon.log.1',
    'mcp-needs-auth-cache.json',
  ),
  `LOGS/PROJECT/mcp-logs-notes/${LOG_NAME}.jsonl`,
  `LOGS/-srv-elsewhere/mcp-logs-notes/${LOG_NAME}.txt`,
  `LOGS/PROJECT/errors/${LOG_NAME}.jsonl`,
];

export const TRACES = inProfile(
  'projects/PROJECT/GONE_ID/tool-results/a.txt',
  'file-history/GONE_ID/abc@v1',
  'session-env/GONE_ID/starter',
  'tasks/GONE_ID/1.json',
  'uploads/GONE_ID/photo.png',
);

/** No rule can take these sooner than the client would. */
export const THE_REST = inProfile(
  'tasks/release/1.json',
  'dev-mods/mod/index.js',
  'shell-snapshots/other.sh',
  'feedback-bundles/bundle.zip',
  'usage-data/report.html',
  'usage-data/facets/a.json',
  'usage-data/session-meta/a.json',
  'skills/.trash/skill/SKILL.md',
  'plugins/.trash/plugin/plugin.json',
  'logs/hook.log',
  'logs/hooks/stop.json',
  'access-audit/audit.log',
  'shares/share.zip',
  'shares/share/index.html',
  'remote-control/fork-seeds/seed.json',
  'jobs/settled/job.json',
  'daemon/dispatch/job.json',
  'daemon/dispatch/rejected/job.json',
  'state/served-calls/calls.jsonl',
  `state/deleted-transcripts/${'ab'.repeat(32)}`,
  'projects/PROJECT/cloud-snapshots/snapshot.json',
  'projects/PROJECT/tiny_memory/note.md',
);

export const IDLE_TEMP_FILES = ['TEMP/PROJECT/OLD_ID/tasks/a.output', 'TEMP/bash-edit-diff/OLD_ID/before'];

/** Neither the client nor sessionctl removes these. */
export const LOOK_ALIKES = [
  ...inProfile(
    'stats-cache.json',
    'daemon.log.mine',
    'cache/changelog.md',
    'agent-memory/reviewer/MEMORY.md',
    'workflows/deploy.js',
    'notes/GONE_ID.md',
    'plans/house.pdf',
    'paste-cache/picture.png',
    'shell-snapshots/notes.txt',
    'feedback-bundles/notes.txt',
    'usage-data/mine.csv',
    'usage-data/facets/notes.txt',
    'telemetry/notes.txt',
    'traces/notes.txt',
    'startup-perf/chart.png',
    'shares/notes.txt',
    'skills/deploy/SKILL.md',
    'state/served-calls/notes.txt',
    'projects/PROJECT/memory/MEMORY.md',
    'projects/PROJECT/notes.txt',
    'projects/PROJECT/RETIRED_ID.jsonl.bak',
  ),
  'LOGS/PROJECT/mcp-logs-notes/mine.txt',
  `LOGS/PROJECT/mine/${LOG_NAME}.jsonl`,
  'TEMP/PROJECT/NEW_ID/tasks/a.output',
  'TEMP/PROJECT/UNKNOWN_ID/tasks/a.output',
  'TEMP/bash-edit-diff/NEW_ID/before',
  'TEMP/bash-edit-diff/UNKNOWN_ID/before',
  'TEMP/bash-edit-diff/mine/before',
];

/** Sets the mtime of all that is in the folder, which the client also asks of folders. */
export function ageTree(home, folder, days) {
  const time = new Date(home.now - days * DAY);
  for (const name of ['.', ...readdirSync(home.path(folder), { recursive: true })])
    lutimesSync(home.path(folder, name), time, time);
}

/**
 * Writes the files, `age` days old, beside the session OLD_ID of that age and NEW_ID of two days. GONE_ID has been a
 * session, and no other id has. `gone()` gives those of `paths` that are no longer there.
 */
export function plantOldFiles(home, paths, { age = 40, logs = '.cache/claude-cli-nodejs' } = {}) {
  const project = folderOf(home.session({ id: uuidOf('OLD_ID'), age }).cwd);
  const places = { PROJECT: project, TEMP: `tmp/claude-${process.getuid()}`, LOGS: logs };
  const pathOf = (path) => path.replace(/PROJECT|TEMP|LOGS|[A-Z]+_ID/g, (word) => places[word] ?? uuidOf(word));
  for (const path of paths) if (!home.exists(pathOf(path))) home.write(pathOf(path), `${JSON.stringify({ path })}\n`);
  const pastedContents = { 1: { id: 1, type: 'text', contentHash: '0123456789abcdef' } };
  const lines = ['GONE_ID', 'NEW_ID'].map((id) =>
    JSON.stringify({ display: 'hi', pastedContents, sessionId: uuidOf(id) }),
  );
  home.write('.claude/history.jsonl', `${lines.join('\n')}\n`);
  ageTree(home, '.', age);
  home.session({ id: uuidOf('NEW_ID'), age: 2 });
  return { pathOf, gone: () => paths.filter((path) => !home.exists(pathOf(path))) };
}
