// The client alone in one home, and a takeover in another: the same files go, but for the listed exceptions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CACHES, IDLE_TEMP_FILES, LOOK_ALIKES, plantOldFiles, THE_REST, TRACES } from '../support/old-files.js';
import { addWorktree } from '../support/worktrees.js';
import { cleanUp } from './cleanup.js';
import { clientFor } from './client.js';

const withClient = clientFor(test);
const AGENT = 'agent-a0123456789abcdef';
const DUE = [...CACHES, ...TRACES, ...THE_REST, ...IDLE_TEMP_FILES];

/** What only the client removes, by the reason why sessionctl does not. */
const EXCEPTIONS = {
  'it is a session': ['.claude/projects/PROJECT/OLD_ID.jsonl'],
  'it belongs to a session that stays': [
    '.claude/projects/PROJECT/OLD_ID/tool-results/a.txt',
    '.claude/projects/PROJECT/OLD_ID.orphaned-1700000000000-abcdef12.jsonl',
    '.claude/projects/PROJECT/OLD_ID.jsonl.superseded-1700000000000',
    '.claude/file-history/NEW_ID/abc@v1',
    '.claude/debug/NEW_ID.txt',
    '.claude/logs/NEW_ID.log',
    'TEMP/PROJECT/NEW_ID/images/1.png',
  ],
  'it is what is left of a conversation': ['.claude/projects/PROJECT/LOST_ID.orphaned-1700000000000-abcdef12.jsonl'],
  'the client writes no such name there': [
    '.claude/projects/PROJECT/my-data.jsonl',
    '.claude/backups/taxes.tar.gz',
    '.claude/debug/notes.md',
    '.claude/plans/Next year.md',
    '.claude/paste-cache/notes.txt',
    '.claude/todos/shopping.txt',
    '.claude/file-history/mine/a.txt',
  ],
  'the id may be of a profile that sessionctl does not know': ['TEMP/PROJECT/UNKNOWN_ID/images/1.png'],
  'sessionctl changes nothing in a repository': [`code/app/.claude/worktrees/${AGENT}/data.bin`],
};

/** The client goes on removing these after a takeover. */
const WHATEVER_THE_PERIOD = [
  '.claude/image-cache/GONE_ID/1.png',
  '.claude/mcp-skill-archives/skill/archive.zip',
  '.claude/bridge-spawn/spawn/state.json',
  '.claude/feedback/drafts/draft.json',
  '.claude/dump-prompts/prompts.jsonl',
  'TEMP/speculation/1/a.txt',
];

/** Where the client's cleanup looks, and has taken nothing so far. */
const WATCHED = ['teams', 'file-transfers', 'rm-guard', 'seed-admin', '.cloud-memory-backups', 'memory/proposals'].map(
  (folder) => `.claude/${folder}/old.json`,
);

const excepted = Object.values(EXCEPTIONS).flat();
const ALL = [...DUE, ...excepted, ...WHATEVER_THE_PERIOD, ...LOOK_ALIKES, ...WATCHED];

function plant(home) {
  addWorktree(home, 'code/app', AGENT);
  return plantOldFiles(home, ALL);
}

/** A path that outlasts the wait is then named by the comparison. */
async function goneAfterCleanup(client, home, { gone, pathOf }, expected) {
  await cleanUp(client, home, expected.map(pathOf)).catch(() => undefined);
  return gone();
}

test(
  'the client alone removes what is due, and the exceptions',
  withClient(async (client, home) => {
    const expected = [...DUE, ...excepted, ...WHATEVER_THE_PERIOD];
    assert.equal(await goneAfterCleanup(client, home, plant(home), expected), expected);
  }),
);

test(
  'a takeover removes what is due, and the client then only what no period governs',
  withClient(async (client, home) => {
    const planted = plant(home);
    home.policy([{ name: 'named', action: 'retain', match: { named: true } }]);
    home.ok('apply');
    assert.equal(planted.gone(), DUE);
    const expected = [...DUE, ...WHATEVER_THE_PERIOD];
    assert.equal(await goneAfterCleanup(client, home, planted, expected), expected);
  }),
);

test(
  'the logs and the shell snapshot that the client writes are caches, wherever its cache folder is',
  withClient(async (client, home) => {
    client.env.XDG_CACHE_HOME = home.env.XDG_CACHE_HOME = home.mkdir('elsewhere');
    const servers = home.write('mcp.json', JSON.stringify({ mcpServers: { 'my notes': { command: '/bin/false' } } }));
    const written = () => Object.keys(home.snapshot('elsewhere/claude-cli-nodejs', '.claude/shell-snapshots'));
    await client.ask('@@big', { flags: ['--mcp-config', servers] });
    assert.ok(written().length > 0);
    home.policy([{ name: 'caches', action: 'sweep', what: 'caches' }]);
    home.ok('apply', { days: 2 });
    assert.equal(written(), []);
  }),
);

test(
  'a declared folder is swept only once the client has run in it',
  withClient(async (client, home) => {
    const log = home.write('elsewhere/logs/hook.log', 'a line', 40);
    home.write('elsewhere/.claude.json', '{}');
    home.policy({ profiles: { work: '~/elsewhere' }, rules: [{ name: 'all', action: 'retain' }] });
    home.ok('apply');
    assert.ok(home.exists(log));
    client.env.CLAUDE_CONFIG_DIR = home.path('elsewhere');
    await client.ask('MARK-one');
    home.ok('apply');
    assert.not.ok(home.exists(log));
  }),
);

test.run();
