// Codex's own deletion. `codex delete` would go through its daemon, which also deletes a thread that is open.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { isRecord } from '../../../model/collections.js';
import type { Places } from '../../../model/places.js';
import { findProgram } from '../../../system/programs.js';
import { parseLine } from '../../json-lines.js';

/** A first start after an update may index every rollout. */
const LONGEST_CALL = 120_000;
const LONGEST_EXIT = 10_000;

/** It is not signed in, calls nobody, and starts no work on other threads. */
const SETTINGS = [
  'cli_auth_credentials_store="ephemeral"',
  ...['analytics.enabled', 'feedback.enabled', 'check_for_update_on_startup'].map((key) => `${key}=false`),
  ...['exporter', 'metrics_exporter', 'trace_exporter'].map((key) => `otel.${key}="none"`),
  ...[
    ...['apps', 'plugins', 'remote_plugin', 'daemon_updates', 'api_key_model_discovery', 'memories'],
    ...['local_thread_store_compression', 'background_paginated_rollout_migration'],
  ].map((feature) => `features.${feature}=false`),
];

/** Returns why it refused, by thread. Throws when the server does not work. */
export async function deleteThreads(
  ids: readonly string[],
  { root, database }: { root: string; database: string },
  { home, searchPath = '' }: Places,
): Promise<Map<string, string>> {
  const program = findProgram('codex', searchPath);
  if (program === undefined) throw new Error('there is no codex on the PATH');
  const server = spawn(program, ['app-server', ...SETTINGS.flatMap((setting) => ['-c', setting])], {
    // A project's folder could bring settings of its own.
    cwd: '/',
    // No key of the caller's gets in. The program from npm is a script that needs Node.
    env: {
      HOME: home,
      TMPDIR: tmpdir(),
      PATH: `${searchPath}:${dirname(process.execPath)}`,
      CODEX_HOME: root,
      CODEX_SQLITE_HOME: dirname(database),
    },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // A server that has ended shows in its missing answer.
  for (const emitter of [server, server.stdin]) emitter.on('error', () => undefined);
  const lines = createInterface(server.stdout);
  const answers = lines[Symbol.asyncIterator]();
  const stop = (): void => {
    server.kill('SIGTERM');
    lines.close();
  };

  async function refusalOf(id: string, method: string, params: object): Promise<string | undefined> {
    const timer = setTimeout(stop, LONGEST_CALL);
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    try {
      for (let line = await answers.next(); !line.done; line = await answers.next()) {
        const answer = parseLine(Buffer.from(line.value));
        if (answer?.id === id) return isRecord(answer.error) ? String(answer.error.message) : undefined;
      }
      throw new Error(`${program} app-server gave no answer`);
    } finally {
      clearTimeout(timer);
    }
  }

  const exit = once(server, 'exit').catch(() => undefined);
  try {
    const refusal = await refusalOf('start', 'initialize', { clientInfo: { name: 'sessionctl', version: '1' } });
    if (refusal !== undefined) throw new Error(refusal);
    const refusals = new Map<string, string>();
    for (const threadId of ids) {
      const why = await refusalOf(threadId, 'thread/delete', { threadId });
      if (why !== undefined) refusals.set(threadId, why);
    }
    return refusals;
  } finally {
    server.stdin.end();
    const timer = setTimeout(() => server.kill('SIGKILL'), LONGEST_EXIT);
    await exit;
    clearTimeout(timer);
    server.stdout.destroy();
  }
}
