// The picker and the tables in a real terminal, and the commands in a pipe.
import { spawnSync } from 'node:child_process';
import stringWidth from 'string-width';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { installCli, inTerminal } from '../../support/tmux.js';

const TITLES = [
  '認証ミドルウェアをリファクタリングして、テストをすべて追加してください。'.repeat(3),
  '🚀 👍🏽 👩‍👩‍👧 ❤️ 1️⃣ 🇯🇵 ship it '.repeat(12),
  'cafe\u0301 한글 ｆｕｌｌ',
  'a\x1b[2J\x1b[31mb\x07\rc\td\u202ee\x9b1Af',
];

const withSessions = (body) =>
  inHome((home) => {
    installCli(home);
    const sessions = TITLES.map((name, at) => {
      const profile = at % 2 ? 'a-profile-with-a-long-name' : 'default';
      return home.session({ name, profile, age: 100 + at, project: 'コード/店 🛒', branch: '機能/😀' });
    });
    return body(home, sessions);
  });

const HERE = { cwd: 'コード/店 🛒' };
const present = (home, sessions) => sessions.map(({ path }) => home.exists(path));

async function answer(terminal, prompt, text) {
  await terminal.shows(prompt);
  if (text !== '') terminal.type(text);
  terminal.press('Enter');
}

for (const columns of [60, 80, 160]) {
  test(
    `at ${columns} columns the picker works, and every table fits with its borders in line`,
    withSessions(async (home, sessions) => {
      const commands = ['sessions -A -a', 'sessions -A --full', 'prune', 'clear', 'trash'];
      const script = commands.map((command) => `sessionctl ${command}`).join(' && ');
      await inTerminal(home, script, { ...HERE, columns }, async (terminal) => {
        await answer(terminal, /^>$/m, '1,3-4');
        await answer(terminal, /\[y\/N\]$/, 'y');
        assert.is(await terminal.exitCode(), 0);
        const tables = terminal.screen().match(/^╭[^╯]*╯$/gm);
        assert.is(tables.length, commands.length);
        for (const table of tables) {
          const bordersOf = (line) =>
            [...line.matchAll(/[╭┬╮│├┼┤╰┴╯]/g)].map(({ index }) => stringWidth(line.slice(0, index)));
          const [top, ...lines] = table.split('\n');
          for (const line of lines) assert.equal(bordersOf(line), bordersOf(top), `out of line:\n${table}`);
        }
        assert.match(tables[0], /WHEN/);
        for (const text of ['認証', '🚀', 'a\ufffd[2J']) assert.match(tables[0], text);
      });
      assert.equal(present(home, sessions), [false, true, false, false]);
    }),
  );
}

test(
  'the picker asks again after a bad answer; Enter, Ctrl-C, Ctrl-D and anything but yes cancel',
  withSessions(async (home, sessions) => {
    const ways = [
      async (terminal) => {
        await answer(terminal, /^>$/m, '1,5');
        await answer(terminal, /5 is not within 1 to 4\n>$/, '');
      },
      ...['C-c', 'C-d'].map((key) => async (terminal) => {
        await terminal.shows(/^>$/m);
        terminal.press(key);
      }),
      async (terminal) => {
        await answer(terminal, /^>$/m, 'all');
        await answer(terminal, /4 sessions, .* to go to the trash[^]*\[y\/N\]$/, '');
      },
    ];
    for (const cancel of ways) {
      await inTerminal(home, 'sessionctl clear', HERE, async (terminal) => {
        await cancel(terminal);
        assert.is(await terminal.exitCode(), 0);
        assert.match(terminal.screen(), /^Nothing was removed\.$/m);
      });
    }
    assert.equal(present(home, sessions), [true, true, true, true]);
  }),
);

test(
  'a session that is continued while the question waits is not removed',
  withSessions(async (home, sessions) => {
    await inTerminal(home, 'sessionctl clear --all --permanent', HERE, async (terminal) => {
      await terminal.shows(/cannot be undone.*\[y\/N\]$/);
      home.resume(sessions[0], 'newer work', 0);
      await answer(terminal, /\[y\/N\]$/, 'y');
      assert.is(await terminal.exitCode(), 3);
    });
    assert.equal(present(home, sessions), [true, false, false, false]);
  }),
);

test(
  'with -y only the picker asks, and emptying the trash asks too',
  withSessions(async (home, sessions) => {
    await inTerminal(home, 'sessionctl clear -y && sessionctl trash empty', HERE, async (terminal) => {
      await answer(terminal, /^>$/m, '2');
      await answer(terminal, /Delete 1 entry.*\[y\/N\]$/, 'n');
      assert.is(await terminal.exitCode(), 0);
    });
    assert.equal(present(home, sessions), [true, false, true, true]);
    assert.is(home.json('trash list').length, 1);
  }),
);

test(
  'there is colour on a terminal, but not with NO_COLOR or in a pipe',
  withSessions(async (home) => {
    for (const [command, isColored] of [
      ['sessionctl sessions', true],
      ['NO_COLOR=1 sessionctl sessions', false],
      ['sessionctl sessions | cat', false],
    ]) {
      await inTerminal(home, command, HERE, async (terminal) => {
        await terminal.exitCode();
        assert.is(terminal.screen('-e').includes('\x1b['), isColored, command);
      });
    }
  }),
);

test(
  'a reader that stops early causes no error, and cuts no change short',
  inHome((home) => {
    installCli(home);
    const { id } = home.session({ prompts: ['a line\n'.repeat(100_000)] });
    for (let made = 0; made < 150; made++) home.session();
    for (const command of [`show ${id}`, 'sessions -a --json', 'clear code/app -a -y', 'log --json', 'trash --json']) {
      const script = `set -o pipefail; sessionctl ${command} | head -c 1`;
      const { status, stdout, stderr } = spawnSync('bash', ['-c', script], {
        cwd: home.dir,
        env: home.env,
        encoding: 'utf8',
      });
      assert.equal([status, stdout.length, stderr], [0, 1, ''], command);
    }
    assert.equal(home.snapshot(), {});
  }),
);

test.run();
