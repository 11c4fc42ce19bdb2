import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseRolloutName } from '../../src/agents/codex/file-names.js';
import { headerOf } from '../../src/agents/codex/transcript/header.js';
import { rollouts } from '../../src/agents/codex/transcript/index.js';
import { readWhole } from '../../src/agents/codex/transcript/reader.js';
import { pagesWithClues } from '../../src/inventory/secrets/file-pages.js';
import { openContent } from '../../src/system/file-content.js';
import { event, item, ran, stamped, thread, turn, zstd } from '../support/codex.js';
import { inHome, ROOT } from '../support/home.js';
import { DAY } from '../support/transcripts.js';

const FIXTURES = `${ROOT}/test/fixtures/codex`;
const { threads } = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'));
const COMPRESSED = `${FIXTURES}/store/${threads.flatMap(({ files }) => files).find((file) => file.endsWith('.zst'))}`;

const fileOf = (path) => ({ path, size: statSync(path).size });
const typedIn = (path) =>
  [...rollouts.conversationIn(path, false)].flatMap(({ role, text }) => (role === 'user' ? text : []));

/** Each is checked to be found again at its spot. */
function entriesOf(path) {
  const found = [];
  const file = openContent(path);
  rollouts.findEntries(path, statSync(path).size, (entry, [start, length, nth]) => {
    const line = Buffer.alloc(length);
    file.read(line, 0, length, start);
    assert.equal(rollouts.entriesIn(line)[nth], entry);
    found.push(`${entry.kind}: ${entry.text}`);
  });
  file.close();
  return found.sort();
}

test('the threads that Codex wrote read as Codex lists them', () => {
  for (const { id, files, parent, historyBase, ...expected } of threads) {
    const path = `${FIXTURES}/store/${files.at(-1)}`;
    const [header, reading] = [headerOf(path), rollouts.read(path)];
    assert.equal([header.id, parseRolloutName(path).thread, header.parent], [id, id, parent ?? undefined]);
    assert.is(header.base?.rollout, historyBase?.thread_id);
    assert.equal(
      [reading.cwd, reading.branch, reading.newest],
      [expected.cwd, expected.branch, Date.parse(expected.lastActivity)],
    );
    if (!parent) assert.is(reading.startedIn, expected.origin);
    const own = historyBase ? expected.prompts.slice(-1) : expected.prompts;
    assert.equal([reading.turns, reading.firstPrompt], [own.length, own[0]]);
    assert.equal(
      typedIn(path).filter((text) => text !== '!echo hello'),
      own,
    );
    assert.not.ok(rollouts.isMostlyUnknown(path));
  }
});

test('older formats have their one prompt, and nothing that was injected', () => {
  for (const version of readdirSync(`${FIXTURES}/old-formats`)) {
    const [name] = readdirSync(`${FIXTURES}/old-formats/${version}`);
    const path = `${FIXTURES}/old-formats/${version}/${name}`;
    const { turns, replied, cwd } = rollouts.read(path);
    assert.equal([turns, replied, cwd], [1, true, version === '0.20.0' ? undefined : '/home/dev/code/shop'], version);
    assert.equal(typedIn(path), ['hello old'], version);
    assert.is(entriesOf(path).length, 2, version);
  }
});

test(
  'a compressed file that is cut anywhere is damage',
  inHome((home) => {
    const bytes = readFileSync(COMPRESSED);
    for (let length = 0; length < bytes.length; length += length < 24 || length > bytes.length - 24 ? 1 : 97) {
      const path = home.write(basename(COMPRESSED), bytes.subarray(0, length));
      assert.throws(() => rollouts.read(path), /cut short/, `at ${length}`);
      assert.ok(rollouts.findDamage(fileOf(path)).badLines > 0);
      assert.is(rollouts.contentsOf(fileOf(path)).damagedLines.size, 1);
      if (length > 0) assert.is(pagesWithClues(fileOf(path)), undefined);
    }
  }),
);

test(
  'compressed content is read at any position, and across frames',
  inHome((home) => {
    const text = Buffer.from(Array.from({ length: 100_000 }, (_, at) => at).join());
    const file = openContent(
      home.write('a.jsonl.zst', Buffer.concat([zstd(text.subarray(0, 70_000)), zstd(text.subarray(70_000))])),
    );
    for (const at of [500_000, 10, 65_000, 69_990, 400_000, 399_000, text.length - 5, text.length + 1]) {
      const part = Buffer.alloc(70_000);
      assert.ok(
        part.subarray(0, file.read(part, 0, part.length, at)).equals(text.subarray(at, at + part.length)),
        `at ${at}`,
      );
    }
    file.close();
  }),
);

test(
  'a first line or a format that is not known gives no facts',
  inHome((home) => {
    const { path, text } = thread(home);
    for (const other of ['', text.slice(9), text.replace('"paginated"', '"segmented"')])
      assert.throws(() => rollouts.read(home.write(path, other)), /not that of a Codex thread|not known/);
  }),
);

test(
  'the ends of a large file give its title and last activity, however long its last lines are',
  inHome((home) => {
    const work = ran('cat log', 'x'.repeat(300_000));
    const { path, text, cwd } = thread(home, { turns: 6, work, age: 9 });
    const settings = [event({ type: 'thread_settings_applied', text: 'y'.repeat(200_000) })];
    for (const last of [turn('again', { cwd }), work]) {
      home.write(path, text + stamped(last, home.now - 5 * DAY) + stamped(settings, home.now));
      const { newest, firstPrompt, hasMoreTurns, turns } = rollouts.read(path);
      assert.equal([newest, firstPrompt, hasMoreTurns], [home.now - 5 * DAY, 'prompt 1', true]);
      assert.ok(turns >= 1 && turns < readWhole(path).turns);
    }
  }),
);

test(
  "a script's turns are counted as far as they tell it from a conversation",
  inHome((home) => {
    const read = (turns) =>
      rollouts.read(thread(home, { turns, origin: 'headless', work: ran('ls', 'x'.repeat(400_000)) }).path);
    assert.equal([read(2).turns, read(2).hasMoreTurns], [2, undefined]);
    assert.ok(read(7).turns >= 3);
  }),
);

test(
  'the forms of a thread have the same messages, and a repeated prompt is one more',
  inHome((home) => {
    const messages = (options) => [...rollouts.contentsOf(fileOf(thread(home, options).path)).messages].sort();
    const plain = messages({ prompts: ['yes', 'yes'] });
    assert.equal(messages({ prompts: ['yes', 'yes'], format: 'legacy', compressed: true }), plain);
    assert.is(messages({ prompts: ['yes'] }).length, plain.length / 2);
  }),
);

test(
  'a search gets the commands that ran and the files that were written',
  inHome((home) => {
    const result = (call_id, output) => item({ type: 'custom_tool_call_output', call_id, output });
    const updated = (line) => `Success. Updated the following files:\n${line}\n`;
    const work = [
      ...ran('make test', `a log says: ${updated('M quoted.c')}`),
      ...ran('rm -rf /srv', 'exec command rejected by user'),
      item({ type: 'function_call', name: 'shell', arguments: '{"command":["bash","-lc","ls -a"]}', call_id: 'old' }),
      item({ type: 'custom_tool_call', name: 'exec', input: 'await tools.exec_command({ cmd: "echo \\"hi\\"" })' }),
      event({
        type: 'patch_apply_end',
        call_id: 'a',
        success: true,
        changes: { '/app/a.c': { move_path: '/app/b.c' } },
      }),
      result('a', updated('M a.c')),
      result('b', JSON.stringify({ output: updated('A only-result.c') })),
      event({ type: 'patch_apply_end', call_id: 'c', success: false, changes: { '/app/failed.c': {} } }),
      event({
        type: 'item_completed',
        item: { type: 'FileChange', id: 'd', status: 'completed', changes: { '/app/d.c': {} } },
      }),
    ];
    for (const compressed of [false, true]) {
      assert.equal(entriesOf(thread(home, { prompts: ['go'], work, compressed }).path), [
        ...['command: echo "hi"', 'command: ls -a', 'command: make test'],
        ...['edit: /app/a.c', 'edit: /app/b.c', 'edit: /app/d.c', 'edit: only-result.c'],
        ...['prompt: go', 'said: Done: go'],
      ]);
    }
  }),
);

test.run();
