// A deletion for good beside forks, links, damaged vaults and other people's files.
import { execFileSync } from 'node:child_process';
import { linkSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, TRASH, VAULT } from '../../support/home.js';
import { KEY, leaky } from '../../support/leaky-session.js';
import { DAY, exchanges, jsonl, message, uuidOf } from '../../support/transcripts.js';
import { HISTORY, holdersOf, type, unwrapped, writeTempFile } from '../../support/typed-prompts.js';

const FOR_GOOD = { name: 'gone', action: 'prune', permanent: true, match: { olderThan: '10d' } };
const clear = (home, { id }) => unwrapped(home.ok(`clear ${id} --permanent --ignore-policy --yes`));
const shown = (home, path) => home.path(path).replace(home.dir, '~');
/** The notices, without the one that ends every deletion. */
const noticesIn = (output) => output.split(' ! ').slice(1, -1);

const REFUSE_LOCKS = `
  const fs = require('node:fs');
  const { mkdirSync } = fs;
  fs.mkdirSync = (path, ...rest) => {
    if (String(path).endsWith('history.jsonl.lock')) throw new Error('an I/O error');
    return mkdirSync(path, ...rest);
  };
  require('node:module').syncBuiltinESMExports();
`;

/** A session that has another session's `records` under its own id. */
function forkOf(home, records) {
  const fork = home.session({ age: 1 });
  home.write(fork.path, jsonl(records.map((record) => ({ ...record, sessionId: fork.id }))), 1);
  return fork;
}

test(
  'the tool results that a parent left for its forks go with the last of them',
  inHome((home) => {
    const parent = home.session({ files: { 'SIDE/tool-results/a.txt': KEY } });
    const content = `Full output saved to: ${parent.side}/tool-results/a.txt`;
    const pointer = message('user', [{ type: 'tool_result', content }], { ...parent.context, key: 'result' });
    const [first, last] = [1, 2].map(() => forkOf(home, [pointer]));
    clear(home, parent);
    clear(home, first);
    assert.is(holdersOf(home, KEY).length, 1);
    clear(home, last);
    assert.equal(holdersOf(home, KEY), []);
  }),
);

test(
  'one that no other fork points to goes with its own fork',
  inHome((home) => {
    const parent = home.session({ files: { 'SIDE/tool-results/a.txt': KEY, 'SIDE/tool-results/b.txt': 'other' } });
    const [fork] = ['a', 'b'].map((key) => {
      const content = `Full output saved to: ${parent.side}/tool-results/${key}.txt`;
      return forkOf(home, [message('user', [{ type: 'tool_result', content }], { ...parent.context, key })]);
    });
    clear(home, parent);
    clear(home, fork);
    assert.equal(holdersOf(home, KEY), []);
    assert.is(home.read(`${parent.side}/tool-results/b.txt`), 'other');
  }),
);

test(
  'a fork takes no tool result of a parent that is in the trash',
  inHome((home) => {
    const parent = home.session({ files: { 'SIDE/tool-results/a.txt': KEY } });
    const content = `Full output saved to: ${parent.side}/tool-results/a.txt`;
    const fork = forkOf(home, [message('user', [{ type: 'tool_result', content }], parent.context)]);
    home.ok(`clear ${parent.id} --yes`);
    clear(home, fork);
    assert.is(home.read(`${parent.side}/tool-results/a.txt`), KEY);
  }),
);

test(
  'a fork that starts in the middle of its parent names it, and no other session of that time',
  inHome((home) => {
    const [parent, other] = [home.session({ age: 9 }), home.session({ age: 9 })];
    for (const session of [parent, other]) home.resume(session, KEY, 5);
    const fork = forkOf(home, exchanges([KEY], { ...parent.context, time: home.now - 5 * DAY }));
    const [notice, ...more] = noticesIn(clear(home, fork));
    assert.match(notice, `sessionctl clear ${parent.id} --permanent`);
    assert.equal(more, []);
  }),
);

test(
  'a plan that went to the trash with another session is named, and is not spelt out',
  inHome((home) => {
    const session = leaky(home);
    const context = { id: uuidOf('planner'), time: home.now - 2 * DAY, slug: `use-${KEY}-fox` };
    const planner = home.session({ id: context.id, records: [message('assistant', 'planned', context)] });
    for (const { id } of [session, planner]) home.ok(`clear ${id} --yes`);
    const [notice] = noticesIn(clear(home, session));
    assert.match(notice, new RegExp(`^The plan of .* remains in ~/${TRASH}/`));
    assert.not.match(notice, KEY);
  }),
);

test(
  'apply and doctor say that the trash keeps what a permanent rule is to delete, until it expires',
  inHome((home) => {
    const [due, recent] = [home.session({ age: 30 }), home.session({ age: 2 })];
    for (const { id } of [due, recent]) home.ok(`clear ${id} --yes`);
    home.policy([FOR_GOOD]);
    for (const command of ['apply', 'doctor --only blocked-deletion'])
      assert.match(unwrapped(home.ok(command)), `the trash keeps a copy until it expires (${due.id.slice(0, 8)})`);
    assert.not.match(unwrapped(home.ok('apply', { days: 15 })), 'keeps a copy');
  }),
);

for (const [what, rule, suffix] of [
  ['a safety copy', { action: 'retain' }, '.jsonl'],
  ['a pack', { action: 'archive', compress: true, match: { olderThan: '10d' } }, '.tar.br'],
]) {
  test(
    `the rest of ${what} goes although the vault has lost its transcript`,
    inHome((home) => {
      const session = leaky(home, { age: 20 });
      home.policy([{ name: 'keep', ...rule }]);
      home.ok('apply');
      home.remove(session.side.replace('.claude/', `${VAULT}/default/`) + suffix);
      for (const path of [HISTORY, '.claude/paste-cache', 'tmp']) home.remove(path);
      clear(home, session);
      assert.equal(holdersOf(home, KEY), []);
    }),
  );
}

test(
  "a link's target and a person's hard link stay and are named, and the vault's hard link is not",
  inHome((home) => {
    const [linked, plain] = [leaky(home), home.session()];
    renameSync(linked.side, `${home.mkdir('disk')}/side`);
    home.symlink('disk/side', linked.side);
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    linkSync(linked.path, home.path('disk/kept'));
    const output = clear(home, linked);
    assert.match(output, 'led to a file that remains: ~/disk/side ');
    const [command] = /find ~ -inum \d+/.exec(output);
    assert.is(execFileSync('/bin/sh', ['-c', command], { env: home.env }).toString(), `${home.path('disk/kept')}\n`);
    assert.equal(holdersOf(home, KEY), ['disk/kept', 'disk/side/subagents/agent-a1.jsonl']);
    assert.equal(noticesIn(clear(home, plain)), []);
  }),
);

test(
  'files that mention the session, or have its id in the middle of their name, stay and are named',
  inHome((home) => {
    const { id, path } = leaky(home);
    const logs = `.cache/claude-cli-nodejs/${basename(dirname(path))}/mcp-logs-notes`;
    const quoting = [
      `${dirname(path)}/sessions-index.json`,
      `${dirname(path)}/.sessionctl-0123abcd-1-2.old`,
      '.claude/history.jsonl.bak',
      '.claude/logs/prompts.json',
      `${logs}/2026-01-02T03-04-05-678Z.jsonl`,
    ].map((file) => home.write(file, JSON.stringify({ sessionId: id, prompt: KEY })));
    const own = [`plans/notes-on-${id}.md`, `logs/why-${id}-failed.md`, `shares/for-${id}.zip`, `tasks/review-${id}`];
    for (const file of own) home.write(`.claude/${file}${file.startsWith('tasks') ? '/1.json' : ''}`, `about ${id}`);
    for (const file of ['.claude.json', 'backups/.claude.json.backup.1', 'stats-cache.json'])
      home.write(`.claude/${file}`, JSON.stringify({ lastSessionId: id }));
    home.write('.claude/logs/other.json', JSON.stringify({ sessionId: uuidOf('another') }));

    const notices = noticesIn(clear(home, { id }));
    const expected = [
      ...own.map((file) => `remains: ~/.claude/${file}`),
      ...quoting.slice(2).map((file) => `may quote it: ${shown(home, file)}`),
      `2 files in ${shown(home, dirname(path))} mention`,
    ];
    for (const words of expected) assert.match(notices.join('\n'), words);
    assert.is(notices.length, expected.length);
    assert.ok([...quoting, ...own.map((file) => `.claude/${file}`)].every(home.exists));
  }),
);

test(
  'a copy in a profile that is not declared is named',
  inHome((home) => {
    const session = leaky(home);
    const copy = home.session({ id: session.id, root: '.claude-work' });
    home.session({ root: '.claude-other' });
    const [notice, ...more] = noticesIn(clear(home, session));
    assert.match(notice, '~/.claude-work is not declared, and keeps a copy of 1 session');
    assert.equal([more, home.exists(copy.path)], [[], true]);
  }),
);

/** What a script's session leaves when only its transcript is deleted. It has no line in the history. */
function tracesOfScript(home, project) {
  const session = home.session({ project, files: { 'SIDE/tool-results/a.txt': KEY, 'file-history/ID/a@v1': KEY } });
  home.remove(session.path);
  return session;
}

test(
  "a whole project takes its earlier scripts' traces, and names the files of no known session",
  inHome((home) => {
    const session = leaky(home);
    tracesOfScript(home, 'code/app');
    home.ok('prune --traces --yes');
    tracesOfScript(home, 'code/app');
    const others = tracesOfScript(home, 'code/other');
    const note = home.write(`${dirname(session.path)}/tiny_memory/note.md`, 'a note');
    const image = writeTempFile(home, { id: uuidOf('unknown'), cwd: session.cwd }, 'an image');

    const notices = noticesIn(unwrapped(home.ok('clear code/app --all --permanent --yes')));
    assert.equal(
      notices,
      [dirname(session.path), image.replace(/(?:\/[^/]+){3}$/, '')].map(
        (folder) => `Other files of the project remain in ${shown(home, folder)}.`,
      ),
    );
    assert.equal(
      holdersOf(home, KEY).map((path) => path.includes(others.id)),
      [true, true],
    );
    assert.ok([note, image].every(home.exists));
  }),
);

test(
  'a whole project takes no trace from a folder whose name another project has too',
  inHome((home) => {
    home.session({ project: 'code/app' });
    home.session({ project: 'code-app' });
    tracesOfScript(home, 'code-app');
    assert.equal(noticesIn(unwrapped(home.ok('clear code/app --all --permanent --yes'))), []);
    assert.is(holdersOf(home, KEY).length, 2);
  }),
);

test(
  'a whole project names the earlier prompts under its former path and in its subfolders',
  inHome((home) => {
    const { cwd } = home.session();
    type(home, { id: uuidOf('earlier'), cwd }, KEY);
    type(home, { cwd: home.path('code/new/lib') }, KEY);
    type(home, { cwd: home.path('code/newer') }, 'elsewhere');
    renameSync(cwd, home.path('code/new'));
    home.ok('relink code/app code/new');
    const output = unwrapped(home.ok('clear code/new --all --permanent --yes'));
    assert.match(output, /keeps 2 earlier prompts [^:]*: ~\/code\/app, ~\/code\/new\/lib !/);
    home.ok('clear code/app --all --permanent --yes');
    home.ok('clear code/new --under --all --permanent --yes');
    assert.equal(holdersOf(home, KEY), []);
  }),
);

test(
  'a whole project names the lines of a session that is open and has no transcript',
  inHome((home) => {
    const open = { id: uuidOf('open'), cwd: home.session().cwd };
    const { line } = type(home, open, `/help ${KEY}`);
    home.open(open);
    const output = unwrapped(home.ok('clear code/app --all --permanent --yes'));
    assert.match(output, `keeps 1 prompt of this project, from sessions that stay: ${open.id.slice(0, 8)}`);
    assert.is(home.read(HISTORY), line);
  }),
);

test(
  'deleting traces for good names the lines of their sessions',
  inHome((home) => {
    const session = tracesOfScript(home, 'code/app');
    type(home, session, KEY);
    const output = unwrapped(home.ok('prune --traces --permanent --yes'));
    assert.match(output, `keeps 1 prompt of those sessions (${session.id.slice(0, 8)})`);
    clear(home, session);
    assert.equal(holdersOf(home, KEY), []);
  }),
);

test(
  'a failed edit of the history is not reported as "nothing was removed", and the next run makes up for it',
  inHome((home) => {
    const session = leaky(home);
    const obstacle = home.write('failing.cjs', REFUSE_LOCKS);
    const { output } = home.exits(1, `clear ${session.id} --permanent --yes`, { node: ['--require', obstacle] });
    assert.match(output, 'its lines are still in');
    assert.not.match(output, 'Nothing was removed');
    assert.equal(holdersOf(home, KEY), [HISTORY]);
    home.policy([]);
    home.ok('apply');
    assert.equal(holdersOf(home, KEY), []);
  }),
);

test(
  'a usage report and the temp folder go to the trash with their session, and come back with it',
  inHome((home) => {
    const { id } = leaky(home, { age: 15 });
    const before = home.snapshot('.claude', 'tmp');
    home.ok(`clear ${id} --yes`);
    assert.equal(readdirSync(home.path(`tmp/claude-${process.getuid()}`)), []);
    home.ok(`restore ${id}`);
    assert.equal(home.snapshot('.claude', 'tmp'), before);
  }),
);

test(
  'the private preset leaves no word of a session that is younger than the built-in period',
  inHome((home) => {
    leaky(home, { age: 15 });
    home.policy(home.read(`${ROOT}/presets/private.yaml`));
    for (const days of [0, 4]) home.ok('apply', { days });
    assert.equal(holdersOf(home, KEY), []);
  }),
);

test.run();
