// A stand-in for `codex app-server`. It deletes a thread's row, and notes the id and its environment in $HOME/asked.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import sqlite from 'node-sqlite3-wasm';

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'thread/delete') {
    appendFileSync(`${process.env.HOME}/asked`, `${JSON.stringify({ id: params.threadId, env: process.env })}\n`);
    const database = new sqlite.Database(`${process.env.CODEX_SQLITE_HOME}/state_5.sqlite`);
    database.run('DELETE FROM threads WHERE id = ?', [params.threadId]);
    database.close();
  }
  console.log(JSON.stringify({ id, result: {} }));
}
