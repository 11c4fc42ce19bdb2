// Records as the client writes them. Nothing here comes from src/, so that a fault there cannot hide in both.
import { createHash } from 'node:crypto';

export const DAY = 86_400_000;

export const uuidOf = (seed) =>
  createHash('sha256')
    .update(String(seed))
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

export const folderOf = (cwd) => cwd.replace(/[^A-Za-z0-9]/g, '-');

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A user or assistant record. Equal `id` and `key` give an equal uuid. */
export function message(type, content, { id, key, time, cwd, entrypoint = 'cli', branch = 'main', ...extra }) {
  return {
    parentUuid: null,
    isSidechain: false,
    type,
    message: { role: type, content },
    uuid: uuidOf(`${id}/${type}/${key}`),
    timestamp: new Date(time).toISOString(),
    ...extra,
    entrypoint,
    cwd,
    sessionId: id,
    gitBranch: branch,
  };
}

/** A prompt and an answer for each of `prompts`. */
export function exchanges(prompts, context) {
  return prompts.flatMap((prompt) => [
    message('user', prompt, { ...context, key: prompt }),
    message('assistant', [{ type: 'text', text: `Answer to: ${prompt}` }], { ...context, key: prompt }),
  ]);
}

/** A tool call and its result, which is an `error` if one is given. */
export function callAndResult(name, input, error) {
  const id = `toolu_${uuidOf(JSON.stringify([name, input]))}`;
  const result = { tool_use_id: id, type: 'tool_result', content: error ?? 'done', is_error: error !== undefined };
  return [
    message('assistant', [{ type: 'tool_use', id, name, input }], { id, key: 'call', time: 1 }),
    message('user', [result], { id, key: 'result', time: 1 }),
  ];
}
