// Canaries: a unique word goes in by every way that Codex has, and must then be in no file and no live row.
import { cpSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CODEX, standInCodex } from '../support/codex.js';
import { inTerminal, until } from '../support/tmux.js';
import { unwrapped } from '../support/typed-prompts.js';
import { codexFor } from './codex.js';

const withCodex = codexFor(test);

const WORD = 'quokka';
const KEEP_ALL = { agents: ['codex'], rules: [] };

const holdersIn = (home) =>
  Object.entries(home.snapshot('.')).flatMap(([path, text]) => (text.includes(WORD) ? path : []));

/** A thread with subagents of two kinds, a name, a goal and an image. */
async function converse(codex, home) {
  const id = await codex.serve(async (server) => {
    const threadId = await server.start(`SPAWN: ${WORD} spawned`);
    await server.say(threadId, `RUN: echo ${WORD} printed`);
    await server.turn('review/start', { threadId, target: { type: 'custom', instructions: `${WORD} reviewed` } });
    await server.call('thread/name/set', { threadId, name: `${WORD} name` });
    await server.call('thread/goal/set', { threadId, objective: `${WORD} goal`, status: 'complete' });
    return threadId;
  });
  home.write(`${CODEX}/generated_images/${id}/a.png`, WORD);
  assert.is(codex.rollouts().length, 3);
  assert.ok(codex.tablesWith(WORD).length >= 3);
  return id;
}

/** Only the terminal UI writes `history.jsonl`. */
const type = (codex, home, id, prompt) =>
  inTerminal(
    home,
    `codex resume ${id}`,
    { columns: 120, cwd: 'code/app', env: { ...codex.env, TERM: 'xterm-256color' } },
    async (terminal) => {
      await terminal.shows(/Reply to/);
      for (const [line, shown] of [[prompt, `Reply to ${prompt}`], ['/quit']]) {
        terminal.type(line);
        await terminal.shows(new RegExp(line));
        // Enter must come after the text has settled, or Codex takes both for a paste.
        await sleep(500);
        terminal.press('Enter');
        if (shown) await until(() => terminal.screen().includes(shown), terminal.screen);
      }
      assert.is(await terminal.exitCode(), 0);
    },
  );

/** Unused pages of a database may keep the word, and the output must then name them. */
function assertGone(codex, home, output) {
  assert.equal(
    codex.tablesWith(WORD).filter((table) => !table.startsWith('logs_')),
    [],
  );
  assert.equal(
    holdersIn(home).filter((path) => !/^\.codex\/\w+\.sqlite(?:-wal)?$/.test(path)),
    [],
  );
  assert.match(unwrapped(output), '.codex/*.sqlite');
}

test(
  'after clear --permanent the word is gone, another thread is as it was, and Codex called nobody',
  withCodex(async (codex, home) => {
    const id = await converse(codex, home);
    const { id: other } = await codex.ask('harmless');
    await type(codex, home, id, `${WORD} typed`);
    await type(codex, home, other, 'typed too');
    assert.match(home.read(`${CODEX}/history.jsonl`), WORD);

    // With Codex's defaults, and the mock as its proxy, whatever calls out is seen.
    codex.configure('');
    home.remove('bin/codex');
    standInCodex(home, `HTTPS_PROXY=${codex.api.url} NO_PROXY=127.0.0.1 exec '${process.env.CODEX_PROGRAM}' "$@"`);
    codex.api.strays = [];
    assertGone(codex, home, home.ok(`clear ${id} --permanent --yes`));
    await sleep(500);
    assert.equal(codex.api.strays, []);

    codex.configure();
    assert.equal(
      home
        .read(`${CODEX}/history.jsonl`)
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).text),
      ['typed too'],
    );
    assert.equal((await codex.resume(other, 'last')).history, ['harmless', 'typed too', 'last']);
  }),
);

const WAYS = {
  'a permanent rule on the archive': (home) => {
    const rules = [
      { name: 'pack', action: 'archive', compress: true, match: { olderThan: '1d' } },
      { name: 'delete', action: 'prune', permanent: true, match: { olderThan: '9d', archived: true } },
    ];
    home.policy({ ...KEEP_ALL, rules });
    return [5, 10].map((days) => home.ok('apply --allow-over-limit', { days })).join('');
  },
  'trash empty': (home, id) => home.ok(`clear ${id} --yes`) + home.ok('trash empty --yes'),
  "the trash's expiry": (home, id) => home.ok(`clear ${id} --yes`) + home.ok('apply', { days: 60 }),
};
for (const [way, deleteIt] of Object.entries(WAYS)) {
  test(
    `after ${way} the word is gone`,
    withCodex(async (codex, home) => {
      const id = await converse(codex, home);
      home.policy(KEEP_ALL);
      assertGone(codex, home, deleteIt(home, id));
    }),
  );
}

test(
  'Codex is not asked to delete a thread whose subagent still has a file',
  withCodex(async (codex, home) => {
    const { id } = await codex.ask(`SPAWN: ${WORD}`);
    const [subagent] = codex.rollouts().filter((path) => !path.includes(id));
    home.policy(KEEP_ALL);
    renameSync(home.path(CODEX, subagent), home.path('away'));
    home.ok(`clear ${id} --yes`);
    home.write(`${CODEX}/${subagent}`, Buffer.from(home.read('away')));
    assert.match(unwrapped(home.ok('trash empty --yes')), /state_5\.sqlite: a subagent of it still has a copy/);
    assert.equal(codex.rollouts(), [subagent]);
  }),
);

test(
  "a deletion in a copy of the home leaves the original's files",
  withCodex(async (codex, home) => {
    const { id } = await codex.ask(WORD);
    cpSync(home.path(CODEX), home.path('copy'), { recursive: true });
    const output = home.ok(`clear ${id} --permanent --yes`, { env: { CODEX_HOME: home.path('copy') } });
    assert.match(unwrapped(output), 'copy/state_5.sqlite');
    assert.equal((await codex.resume(id, 'two')).history, [WORD, 'two']);
  }),
);

test.run();
