// Canaries: unique words go in by every way that the client has, and must then be nowhere.
import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, ROOT } from '../support/home.js';
import { until } from '../support/tmux.js';
import { jsonl, uuidOf } from '../support/transcripts.js';
import { HISTORY, holdersOf, unwrapped } from '../support/typed-prompts.js';
import { clientFor } from './client.js';

const withClient = clientFor(test);

/** Every canary starts with it. */
const WORD = 'quokka';
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const linesOf = (home) => (home.exists(HISTORY) ? home.read(HISTORY).split('\n').filter(Boolean) : []);

/** Pastes each text, as a terminal does, and sends it with the prompt. */
async function say(terminal, mark, rest, ...pastes) {
  for (const text of pastes) {
    const before = terminal.screen().split(/\[(?:Pasted text|Image) #/).length;
    terminal.type(`\x1b[200~${text}\x1b[201~`);
    await until(() => terminal.screen().split(/\[(?:Pasted text|Image) #/).length > before, terminal.screen);
  }
  await terminal.send(`${rest} MARK-${mark}`);
  await terminal.shows(new RegExp(`ECHO-${mark}`));
}

const longText = (word) => Array.from({ length: 120 }, (_, at) => `line ${at} of the ${word}`).join('\n');

/** Two sessions of one profile: the one with the canaries, and another that has pasted too. */
async function converse(client, home) {
  const { id } = await client.ask(`${WORD}plan beds @@plan`, { mode: 'plan' });
  const printed = home.write('code/app/printed.txt', `${WORD}printed\n`.repeat(5000));
  const image = home.write('code/app/pixel.png', Buffer.from(PIXEL, 'base64'));
  const flags = ['--resume', id, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash(cat *)'];
  await client.interactive(flags, 'code/app', async (terminal) => {
    await terminal.shows(/Mock reply/);
    await say(terminal, 'one', `${WORD}typed @@print`, longText(`${WORD}pasted`), image);
    await say(terminal, 'two', '@@agent');
    await terminal.exit();
  });
  home.remove(printed);
  await client.interactive([], 'code/other', async (terminal) => {
    await terminal.shows(/❯/);
    await say(terminal, 'other', 'harmless', longText('harmless paste'));
    await terminal.exit();
  });
  for (const place of [HISTORY, '/paste-cache/', '/plans/', '/subagents/', '/tool-results/'])
    assert.ok(
      holdersOf(home, WORD).some((path) => path.includes(place)),
      `no canary in ${place}`,
    );
  assert.ok(
    Object.keys(home.snapshot('tmp')).some((path) => path.includes(`${id}/images/`)),
    'no image',
  );
  home.mkdir('.claude-profiles/work');
  home.ok(`handoff work ${id}`);
  await client.resume(id, `${WORD}later`, { profile: 'work' });
  return { id, other: JSON.parse(linesOf(home).at(-1)).sessionId };
}

/** The first policy of the recipe, with this project for the client's. */
function deadlineRecipe() {
  const recipes = readFileSync(`${ROOT}/docs/deleting.md`, 'utf8');
  return /By a deadline[^]*?```yaml\n([^]*?)```/.exec(recipes)[1].replaceAll('~/work/acme', '~/code/app');
}

const WAYS = {
  'clear ID': (home, id) => home.ok(`clear ${id} --permanent --yes`, { cwd: '/' }),
  'clear --all': (home) => home.ok('clear code/app --all --permanent --yes'),
  'prune --permanent': (home) => home.ok('prune -o 1 -p work --permanent --yes', { days: 2 }),
  'the deadline recipe': (home) => home.policy(deadlineRecipe()) && home.ok('apply', { days: 91 }),
  'the private preset'(home) {
    const keep = '  - { name: other, action: retain, match: { project: ~/code/other } }\n';
    home.policy(home.read(`${ROOT}/presets/private.yaml`).replace('\nrules:\n', `\nrules:\n${keep}`));
    return [30, 31, 32, 33, 34].map((days) => home.ok('apply', { days })).join('');
  },
};

test(
  'after each way of deleting for good no file has a canary, and another session is as it was',
  withClient(async (client, home) => {
    const { id, other } = await converse(client, home);
    const othersLines = linesOf(home).filter((line) => line.includes(other));
    const [[paste, pasted]] = Object.entries(home.snapshot('.claude/paste-cache')).filter(
      ([, it]) => !it.includes(WORD),
    );
    const restore = await checkpoint(home);
    for (const [way, deleteIt] of Object.entries(WAYS)) {
      await restore();
      home.ok(`sessions -A -a --grep ${WORD}`);
      deleteIt(home, id);
      assert.equal(holdersOf(home, WORD), [], way);
      assert.equal(
        Object.keys(home.snapshot('.')).filter((path) => path.includes(id)),
        [],
        way,
      );
      assert.equal(linesOf(home), othersLines, way);
      // A sweep of caches takes any old paste, as the client's own cleanup does.
      if (!/recipe|preset/.test(way)) assert.is(home.read(paste), pasted, way);
      const { history } = await client.resume(other, 'MARK-last', { cwd: 'code/other' });
      assert.equal(history, ['MARK-other', 'ECHO-other', 'MARK-last'], way);
    }
  }),
);

/** The home is packed inside itself, compressed so that no search finds a word there. */
async function checkpoint(home) {
  const inHome = (script) => promisify(execFile)('sh', ['-c', script], { cwd: home.dir });
  await inHome('touch home.tgz && tar czpf home.tgz --exclude home.tgz --exclude "tmux-*" .');
  return () => inHome('find . -mindepth 1 -maxdepth 1 ! -name home.tgz -exec rm -rf {} + && tar xzpf home.tgz');
}

test(
  'a fork keeps the words, and is named',
  withClient(async (client, home) => {
    const { id } = await client.ask(`${WORD} MARK-one`);
    const fork = await client.ask('MARK-fork', { flags: ['--resume', id, '--fork-session'] });
    const output = unwrapped(home.ok(`clear ${id} --permanent --yes`));
    home.ok(/sessionctl (clear \S+ --permanent)/.exec(output)[1].split(' ').concat('--yes'));
    assert.match(output, fork.id);
    assert.equal(holdersOf(home, WORD), []);
  }),
);

test(
  'a fork that starts at a compaction names its parent',
  withClient(async (client, home) => {
    const { id } = await client.ask('MARK-one');
    await client.run(['-p', '/compact', '--resume', id]);
    await client.resume(id, `${WORD} MARK-two`);
    const fork = await client.ask('MARK-fork', { flags: ['--resume', id, '--fork-session'] });
    assert.match(unwrapped(home.ok(`clear ${fork.id} --permanent --yes`)), `sessionctl clear ${id} --permanent`);
  }),
);

test(
  'a client that keeps typing while the history is edited 100 times loses no line',
  withClient(async (client, home) => {
    const ids = Array.from({ length: 100 }, (_, at) => uuidOf(`doomed ${at}`));
    const line = (sessionId) => ({ display: 'x'.repeat(200), timestamp: home.now, project: '/gone', sessionId });
    // A large file makes each edit last long enough for prompts to arrive during it.
    const filler = jsonl(Array.from({ length: 10_000 }, () => line(uuidOf('filler'))));
    appendFileSync(home.write(HISTORY, jsonl(ids.map(line))), filler);
    const typed = [];
    await client.interactive([], 'code/app', async (terminal) => {
      await terminal.shows(/❯/);
      let isEditing = true;
      const edits = (async () => {
        for (const id of ids)
          await promisify(execFile)(process.execPath, [CLI, 'clear', id, '--permanent', '--yes'], { env: home.env });
      })().finally(() => (isEditing = false));
      // Its failure is thrown below, where the terminal is still closed.
      edits.catch(() => undefined);
      while (isEditing) {
        typed.push(`MARK-n${typed.length}x`);
        await terminal.send(typed.at(-1));
        await terminal.shows(new RegExp(typed.at(-1).replace('MARK', 'ECHO')));
      }
      await edits;
      await terminal.exit();
    });
    assert.ok(home.read(HISTORY).startsWith(filler));
    const displays = linesOf(home).map((it) => JSON.parse(it).display);
    assert.equal(displays.slice(10_000), [...typed, '/exit']);
    assert.ok(typed.length > 10, `only ${typed.length} prompts were typed`);
  }),
);

test(
  "after the client's purge, the next run says once what the archive still has, and its command deletes that",
  withClient(async (client, home) => {
    const { id } = await client.ask(`${WORD} one`);
    const other = await client.ask('two', { cwd: 'code/other' });
    await client.ask('three');
    await client.ask('four', { cwd: 'code/other' });
    home.policy({
      safety: { minIdle: '1min' },
      rules: [{ name: 'pack', action: 'archive', compress: true, match: { id: [id, other.id] } }],
    });
    const aged = () => Object.keys(home.snapshot()).forEach((path) => home.age(path, 1));
    aged();
    home.ok('apply');
    await client.run(['purge', home.path('code/app'), '--yes']);
    const notices = () => home.json('apply').notices.map(({ message }) => message);
    const [told, ...more] = notices();
    assert.match(told, 'The archive still has 1 session of that project, from default.');
    assert.equal([more, notices()], [[], []]);
    home.ok(`${told.split(': sessionctl ')[1]} --yes`);
    assert.equal(
      home.json('sessions -a').map(({ project }) => project),
      Array(2).fill(home.path('code/other')),
    );

    await client.ask('five', { cwd: 'code/new' });
    await client.run(['purge', home.path('code/new'), '--yes']);
    assert.match(notices()[0], 'a session that no run had seen');
  }),
);

test.run();
