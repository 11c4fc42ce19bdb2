// What other programs, and newer features of the client, put in and around a profile.
import { appendFileSync, renameSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH, VAULT } from '../../support/home.js';
import { folderOf, uuidOf } from '../../support/transcripts.js';
import { HISTORY, unwrapped } from '../../support/typed-prompts.js';

/** Made up, and in pieces so that no scanner takes this file for a leak. */
const TOKEN = ['ghp', 'Zk3vQ9xLm2Tb7RwY5nCd8HsJ4pFa6GuE1oXi'].join('_');
const clear = (home, { id }) => unwrapped(home.ok(`clear ${id} --permanent --yes`));

test(
  'the mods that Claude wrote in a retained session are protected and copied with it',
  inHome((home) => {
    const { id } = home.session({ age: 100, name: 'kept', files: { 'dev-mods/ID/index.js': 'code' } });
    home.policy({
      profiles: { backup: '~/.claude-profiles/backup' },
      rules: [
        { name: 'named', action: 'retain', match: { named: true } },
        { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
      ],
    });
    home.ok('apply');
    home.ok('apply');
    for (const root of ['.claude', '.claude-profiles/backup', `${VAULT}/default`])
      assert.is(home.read(`${root}/dev-mods/${id}/index.js`), 'code');
  }),
);

test(
  'a transcript that iCloud has taken off the disk keeps its side files',
  inHome((home) => {
    const files = { 'file-history/ID/a@v1': 'old', 'SIDE/tool-results/a.txt': 'result' };
    const { id, path, side } = home.session({ age: 100, files });
    home.age(`.claude/file-history/${id}`, 100);
    for (const folder of [`${side}/tool-results`, side]) home.age(folder, 100);
    renameSync(path, `${dirname(path)}/.${id}.jsonl.icloud`);
    home.ok('init --preset cautious');
    const before = home.snapshot('.claude/projects', '.claude/file-history');
    assert.match(home.run('apply', { days: 40 }).output, '.jsonl.icloud');
    home.run('apply', { days: 80 });
    assert.equal(home.snapshot('.claude/projects', '.claude/file-history'), before);
  }),
);

test(
  "a deletion for good names a team's inboxes and tasks, and no other team's",
  inHome((home) => {
    const session = home.session();
    home.write('.claude/.last-cleanup', '');
    home.write('.claude/teams/audit/config.json', JSON.stringify({ leadSessionId: session.id }));
    home.write('.claude/teams/audit/inboxes/lead.json', '[{"text":"words"}]');
    home.write('.claude/tasks/audit/1.json', '{"subject":"words"}');
    home.write('.claude/teams/other/config.json', JSON.stringify({ leadSessionId: uuidOf(99) }));
    home.write('.claude/hook-output/today/events.log', `${session.id} words`);
    const output = clear(home, session);
    for (const path of ['teams/audit/inboxes/lead.json', 'tasks/audit/1.json', 'hook-output/today/events.log'])
      assert.match(output, `~/.claude/${path}`);
    assert.not.match(output, 'teams/other');
  }),
);

test(
  'a deletion for good names the logs that a sweep has moved to the trash',
  inHome((home) => {
    const session = home.session({ age: 50 });
    const mcpLogs = `.cache/claude-cli-nodejs/${folderOf(session.cwd)}/mcp-logs-db`;
    home.write('.claude/.last-cleanup', '');
    home.write('.claude/logs/hook.log', `${session.id} quoted-words`, 50);
    home.write(`${mcpLogs}/2026-01-01T00-00-00-000Z.jsonl`, `${session.id} quoted-words`, 50);
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '400d' } }]);
    home.ok('apply', { days: 40 });
    const output = unwrapped(home.ok(`clear ${session.id} --permanent --yes`, { days: 40 }));
    const holders = Object.entries(home.snapshot(TRASH)).filter(([, text]) => text.includes('quoted-words'));
    assert.is(holders.length, 2);
    for (const [path] of holders) assert.match(output, path);
  }),
);

test(
  'a prompt history with a line of a gigabyte is refused by name, and left as it is',
  inHome((home) => {
    const session = home.session();
    const path = home.write(HISTORY, `${JSON.stringify({ display: 'a', sessionId: session.id })}\n`);
    truncateSync(path, 2 ** 30);
    appendFileSync(path, '\n');
    assert.match(clear(home, session), 'history.jsonl, which cannot be edited (it has a line longer than 64 MiB)');
  }),
);

test(
  'pin finds the calling session in an undeclared profile without CLAUDE_CONFIG_DIR, or says that it could not',
  inHome((home) => {
    home.session();
    const [near, far] = ['.claude-work', 'elsewhere/profile'].map((root) => home.session({ root }));
    const pin = ({ id }) => unwrapped(home.ok('pin', { env: { CLAUDE_CODE_SESSION_ID: id } }));
    assert.match(pin(near), 'The archive keeps a copy');
    assert.ok(Object.values(home.snapshot(VAULT)).includes(home.read(near.path)));
    assert.match(pin(far), 'could not find it');
  }),
);

test(
  "a token in a branch's name reaches neither an export nor the page",
  inHome((home) => {
    const { id } = home.session({ age: 5, branch: `fix/${TOKEN}` });
    home.policy([{ name: 'notes', action: 'export', to: home.mkdir('notes') }]);
    home.ok('apply');
    home.ok('report --html notes/page.html');
    const texts = Object.values(home.snapshot('notes')).join();
    assert.match(texts, `id: "${id}"`);
    assert.not.match(texts, TOKEN);
  }),
);

test(
  "a deletion for good names the transcript in which an older client left the session's title",
  inHome((home) => {
    const [session, holder, other] = [home.session(), home.session(), home.session()];
    const { uuid } = JSON.parse(home.read(session.path).split('\n')[1]);
    const summary = JSON.stringify({ type: 'summary', summary: 'A private title', leafUuid: uuid });
    home.write(holder.path, `${summary}\n${home.read(holder.path)}`, 2);
    const output = clear(home, session);
    assert.match(output, `title of a deleted session in ${holder.id.slice(0, 8)}`);
    assert.not.match(output, other.id.slice(0, 8));
  }),
);

test.run();
