// A Codex home, in the format of Codex 0.177. Most of a rollout is command output, which Codex writes twice.
import { closeSync, mkdirSync, openSync, utimesSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { Random } from './random.js';

const DAY = 86_400_000;
const PROJECTS = 20;
/** Shares of 253 published rollouts. */
const SUBAGENTS = 0.42;
const SCRIPTS = 0.05;

/** Writes `folder/.codex`: `threads` rollouts of `bytes` together, and one more of `giant` bytes.
 * With `giant`, the middle of each rollout repeats the same few commands, so that gigabytes are written quickly. */
export function writeCodexHome(folder, text, { threads, bytes, giant, word }) {
  const random = new Random(23);
  const weights = Array.from({ length: threads }, () => random.size(1e6, 1.3));
  const scale = bytes / weights.reduce((sum, weight) => sum + weight);
  const [rows, filler] = [[], giant ? {} : undefined];
  for (const [at, size] of [...weights.map((weight) => weight * scale), ...(giant ? [giant] : [])].entries()) {
    const parent = at < threads && at > 0 && random.chance(SUBAGENTS) ? rows.findLast((row) => !row.parent) : undefined;
    const thread = {
      id: random.uuid(),
      parent: parent?.id,
      isScript: at < threads && !parent && random.chance(SCRIPTS),
      cwd: parent?.cwd ?? `${folder}/code/project-${random.int(1, PROJECTS)}`,
      time: parent?.time ?? Date.now() - random.int(2, 365) * DAY,
      word: at % 50 === 0 ? word : '',
    };
    mkdirSync(thread.cwd, { recursive: true });
    rows.push({ ...thread, path: writeRollout(`${folder}/.codex`, thread, size, { random, text, filler }) });
  }
  writeDatabase(`${folder}/.codex/state_5.sqlite`, rows);
}

function writeRollout(root, thread, size, { random, text, filler }) {
  const { id, parent, isScript, cwd, time, word } = thread;
  const stamp = new Date(time).toISOString();
  const path = `${root}/sessions/${stamp.slice(0, 10).replaceAll('-', '/')}/rollout-${stamp.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'w');
  let [written, ordinal] = [0, 0];
  const line = (type, payload) =>
    `{"timestamp":"${stamp}","ordinal":${ordinal++},"type":"${type}","payload":{${payload}}}\n`;
  const write = (...lines) => (written += writeSync(file, lines.join(''), null, 'latin1'));
  const shown = (item) =>
    line('event_msg', `"type":"item_completed","thread_id":"${id}","turn_id":"${id}","item":{${item}}`);
  const said = (type, role, words) =>
    shown(`"type":"${type}","content":[{"type":"text","text":"${words}"}]`) +
    line('response_item', `"type":"message","role":"${role}","content":[{"type":"text","text":"${words}"}]`);
  const command = () => {
    const [call, cmd, output] = [
      random.hex(12),
      `rg -n ${random.pick(text.names)} src`,
      text.code.cut(random, random.size(5000, 1.2)),
    ];
    return [
      line('response_item', `"type":"reasoning","summary":[],"content":null`),
      line(
        'response_item',
        `"type":"function_call","name":"exec_command","arguments":"{\\"cmd\\":\\"${cmd}\\"}","call_id":"${call}"`,
      ),
      shown(
        `"type":"CommandExecution","id":"${call}","command":["bash","-lc","${cmd}"],"aggregated_output":"${output}"`,
      ),
      line('response_item', `"type":"function_call_output","call_id":"${call}","output":"${output}"`),
      line('event_msg', `"type":"token_count","info":{"total_token_usage":{"total_tokens":${written}}}`),
    ].join('');
  };

  const source = parent
    ? `{"subagent":{"thread_spawn":{"parent_thread_id":"${parent}"}}}`
    : isScript
      ? '"exec"'
      : '"cli"';
  const instructions = `"base_instructions":{"text":"${text.prose.slice([0, 3500])}"}`;
  write(
    line(
      'session_meta',
      `"id":"${id}","timestamp":"${stamp}","cwd":"${cwd}","source":${source},${instructions},"history_mode":"paginated"`,
    ),
  );
  for (let turn = 0; turn === 0 || written < size; turn++) {
    write(line('turn_context', `"cwd":"${cwd}"`));
    if (turn === 0 || !(isScript || parent))
      write(said('UserMessage', 'user', `${text.prose.cut(random, random.size(200, 1))}${turn === 0 ? word : ''}`));
    for (let left = random.size(15, 0.8); left > 0 && written < size; left--)
      write(command(), random.chance(0.4) ? said('AgentMessage', 'assistant', text.prose.cut(random, 250)) : '');
    if (filler && turn === 0) {
      filler.bytes ??= Buffer.from(Array.from({ length: 50 }, command).join(''), 'latin1');
      while (written + filler.bytes.length < size) written += writeSync(file, filler.bytes);
    }
    write(said('AgentMessage', 'assistant', text.prose.cut(random, 900)), line('event_msg', '"type":"task_complete"'));
  }
  closeSync(file);
  utimesSync(path, time / 1000, time / 1000);
  return path;
}

/** The part that tells pins. */
function writeDatabase(path, rows) {
  const database = new sqlite.Database(path);
  database.exec(`
    BEGIN;
    CREATE TABLE _sqlx_migrations AS SELECT 64 AS version;
    CREATE TABLE thread_sections AS SELECT '01984de2-8f74-7c91-a3b2-5c5e937cf318' AS id;
    CREATE TABLE threads (id, rollout_path, thread_section_id)`);
  for (const row of rows) database.run('INSERT INTO threads VALUES (?, ?, NULL)', [row.id, row.path]);
  database.exec('COMMIT');
  database.close();
}
