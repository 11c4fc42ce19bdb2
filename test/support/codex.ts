// Codex's files, in the shapes that test/fixtures/codex shows.
import { chmodSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';
import { DAY, jsonl, uuidOf } from './transcripts.js';

export const CODEX = '.codex';
const PINNED_SECTION = '01984de2-8f74-7c91-a3b2-5c5e937cf318';
const SOURCES = {
  cli: { source: 'cli', originator: 'codex-tui' },
  headless: { source: 'exec', originator: 'codex_exec' },
  ide: { source: 'vscode', originator: 'codex_vscode' },
  desktop: { source: 'vscode', originator: 'Codex Desktop' },
};

export const item = (payload) => ({ type: 'response_item', payload });
export const event = (payload) => ({ type: 'event_msg', payload });

/** The records of a shell command and its result. */
export const ran = (cmd, output = '', call_id = `call_${uuidOf(cmd).slice(0, 8)}`) => [
  item({ type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }), call_id }),
  item({ type: 'function_call_output', call_id, output }),
];

/** The records of one turn. `work` comes between the prompt and the reply. */
export function turn(prompt, { cwd, format = 'paginated', work = [], reply = `Done: ${prompt}` } = {}) {
  const shown = (legacy, paginated, text) =>
    format === 'legacy'
      ? event({ type: legacy, message: text })
      : event({ type: 'item_completed', item: { type: paginated, content: [{ type: 'text', text }] } });
  return [
    { type: 'turn_context', payload: { cwd } },
    item({ type: 'message', role: 'user', content: [{ type: 'input_text', text: prompt }] }),
    shown('user_message', 'UserMessage', prompt),
    ...work,
    shown('agent_message', 'AgentMessage', reply),
    item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply }] }),
    event({ type: 'task_complete' }),
  ];
}

export const stamped = (records, time) =>
  jsonl(records.map((record) => ({ timestamp: new Date(time).toISOString(), ...record })));

/** A valid zstd frame, with its blocks stored as they are. */
export function zstd(content) {
  const bytes = Buffer.from(content);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38])];
  for (let at = 0; at < bytes.length; at += 65_536) {
    const block = bytes.subarray(at, at + 65_536);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + block.length === bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

let threads = 0;

/**
 * Writes a thread whose last message is `age` days old. `parent` makes it that thread's subagent, `base` its fork,
 * and `revertOf` a further file of that thread. `records` follow its turns.
 */
export function thread(home, options = {}) {
  const {
    revertOf,
    parent,
    base = revertOf,
    rollout = uuidOf(`thread ${threads++}`),
    id = revertOf?.id ?? rollout,
  } = options;
  const { root = CODEX, project = 'code/app', age = 2, turns = 1, origin = 'cli', format = 'paginated' } = options;
  const { prompts = Array.from({ length: turns }, (_, at) => `prompt ${at + 1}`), records = [], work } = options;
  const [cwd, time] = [options.orphan ? home.path(project) : home.mkdir(project), home.now - age * DAY];
  const start = new Date(time).toISOString();
  const meta = {
    id,
    timestamp: start,
    cwd,
    ...SOURCES[origin],
    history_mode: format,
    git: options.branch && { branch: options.branch },
    ...(parent && { source: { subagent: { thread_spawn: { parent_thread_id: parent.id } } } }),
    ...(base && { history_base: { thread_id: base.rollout, end_byte_offset: options.baseBytes ?? base.bytes } }),
  };
  const conversation = prompts.flatMap((prompt) => turn(prompt, { cwd, format, work }));
  const text = stamped([{ type: 'session_meta', payload: meta }, ...conversation, ...records], time);
  const folder = options.archived ? 'archived_sessions' : `sessions/${start.slice(0, 10).replaceAll('-', '/')}`;
  const name = `rollout-${start.slice(0, 19).replaceAll(':', '-')}-${id}${revertOf ? `_${rollout}` : ''}.jsonl`;
  const [file, content] = options.compressed ? [`${name}.zst`, zstd(text)] : [name, text];
  const path = home.write(`${root}/${folder}/${file}`, content, age);
  if (options.name) append(home, `${root}/session_index.jsonl`, [{ id, thread_name: options.name, updated_at: start }]);
  if (options.typed)
    append(
      home,
      `${root}/history.jsonl`,
      prompts.map((text) => ({ session_id: id, ts: Math.floor(time / 1000), text })),
    );
  if (!home.exists('bin/codex')) standInCodex(home, 'exit 1');
  return { id, rollout, path, cwd, text, bytes: Buffer.byteLength(text) };
}

const append = (home, path, lines) => home.write(path, (home.exists(path) ? home.read(path) : '') + jsonl(lines));

/** A shell script comes first on the PATH, so that no test starts this machine's own Codex. */
export function standInCodex(home, script) {
  chmodSync(home.write('bin/codex', `#!/bin/sh\n${script}\n`), 0o700);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
}

export const openThread = (home, { id }, root = CODEX) => home.write(`${root}/thread-writer-locks/${id}.lock`, '');

/** The part of Codex's database that sessionctl reads. `edges` are pairs of a parent and its subagent. */
export function database(home, rows, { pinned = [], edges = [], root = CODEX, version = 64, sql = '' } = {}) {
  const path = `${home.mkdir(root)}/state_5.sqlite`;
  const db = new sqlite.Database(path);
  db.exec(`
    CREATE TABLE _sqlx_migrations (version); INSERT INTO _sqlx_migrations VALUES (${version});
    CREATE TABLE thread_sections (id, name); INSERT INTO thread_sections VALUES ('${PINNED_SECTION}', 'Pinned');
    CREATE TABLE threads (id, rollout_path, source, is_pinned, thread_section_id);
    CREATE TABLE thread_spawn_edges (parent_thread_id, child_thread_id)`);
  for (const row of rows)
    db.run("INSERT INTO threads VALUES (?, ?, 'cli', 0, ?)", [
      row.id,
      row.path,
      pinned.includes(row) ? PINNED_SECTION : null,
    ]);
  for (const [parent, child] of edges) db.run('INSERT INTO thread_spawn_edges VALUES (?, ?)', [parent.id, child.id]);
  db.exec(sql);
  db.close();
  return path;
}
