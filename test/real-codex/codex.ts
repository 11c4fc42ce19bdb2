// The real Codex, in a temporary home with a cleared environment, a dummy key and the mock.
import { execFile, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import sqlite from 'node-sqlite3-wasm';
import * as assert from 'uvu/assert';
import { CODEX } from '../support/codex.js';
import { inHome } from '../support/home.js';
import { MockResponses } from './mock-responses.js';

export const PINNED = '01984de2-8f74-7c91-a3b2-5c5e937cf318';
const QUIET = 'features = { daemon_auto_start = false, daemon_updates = false, apps = false, plugins = false }';

/** Sets a file's tests up, and returns their wrapper: `test('…', withCodex(async (codex, home) => { … }))`. */
export function codexFor(suite) {
  const api = new MockResponses();
  suite.before(async () => {
    const isCutOff = Object.keys(networkInterfaces()).join() === 'lo';
    assert.ok(isCutOff && process.env.CODEX_PROGRAM, 'run these tests with "npm run test:codex"');
    await api.start();
  });
  suite.after(() => api.stop());
  return (body) => inHome((home) => body(new Codex(home, api), home));
}

export class Codex {
  constructor(home, api) {
    Object.assign(this, { home, api });
    home.symlink(process.env.CODEX_PROGRAM, 'bin/codex');
    Object.assign(home.env, { PATH: `${home.path('bin')}:/usr/bin:/bin`, HTTPS_PROXY: api.url, NO_PROXY: '127.0.0.1' });
    this.env = { ...home.env, SHELL: '/bin/bash', LANG: 'C.UTF-8', MOCK_KEY: 'dummy-key' };
    this.configure();
  }

  /** `features` are those that call out, or outlive a run. */
  configure(features = QUIET) {
    const { url } = this.api;
    const settings = [
      'model = "mock-model"',
      'model_provider = "mock"',
      `model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }`,
      `chatgpt_base_url = "${url}/chatgpt/"`,
      'check_for_update_on_startup = false',
      'cli_auth_credentials_store = "file"',
      'web_search = "disabled"',
      'approval_policy = "never"',
      'sandbox_mode = "danger-full-access"',
      `projects."${this.home.mkdir('code/app')}".trust_level = "trusted"`,
      ...(features === QUIET ? ['analytics.enabled = false', 'otel.metrics_exporter = "none"'] : []),
    ];
    this.home.write(`${CODEX}/config.toml`, [...settings, features].join('\n'));
  }

  async run(args) {
    const options = { cwd: this.home.mkdir('code/app'), env: this.env, timeout: 120_000, killSignal: 'SIGKILL' };
    const running = promisify(execFile)(process.env.CODEX_PROGRAM, args, options);
    running.child.stdin.end();
    return (await running).stdout;
  }

  /** Sends one prompt with `codex exec`. Returns the thread's id, and the prompts that the model was told of. */
  async ask(prompt, ...words) {
    const [started] = (await this.run(['exec', '--json', '--skip-git-repo-check', ...words, prompt])).split('\n');
    return { id: JSON.parse(started).thread_id, history: this.api.histories.at(-1) };
  }

  resume = (id, prompt) => this.ask(prompt, 'resume', id);

  /** Gives `body` an app server, as an editor has one. */
  async serve(body) {
    const child = spawn(process.env.CODEX_PROGRAM, ['app-server'], {
      cwd: this.home.mkdir('code/app'),
      env: this.env,
      stdio: ['pipe', 'pipe', 'ignore'],
      timeout: 300_000,
    });
    const closed = once(child, 'close');
    try {
      const server = new Server(child);
      await server.call('initialize', {
        clientInfo: { name: 'codex_vscode', version: '1' },
        capabilities: { experimentalApi: true },
      });
      return await body(server);
    } finally {
      child.stdin.end();
      await closed;
    }
  }

  /** From the Codex home. */
  rollouts = (id = '') =>
    readdirSync(this.home.path(CODEX), { recursive: true })
      .filter((path) => /rollout-.*\.jsonl/.test(path) && path.includes(id))
      .sort();

  /** The tables that have the word in a live row, as `DATABASE/TABLE`. */
  tablesWith(word) {
    const names = readdirSync(this.home.path(CODEX));
    const copies = this.home.mkdir('copies');
    for (const name of names.filter((it) => /\.sqlite(?:-wal)?$/.test(it)))
      cpSync(this.home.path(CODEX, name), `${copies}/${name}`);
    const found = names
      .filter((name) => name.endsWith('.sqlite'))
      .flatMap((name) => {
        const database = new sqlite.Database(`${copies}/${name}`);
        database.exec('PRAGMA locking_mode = EXCLUSIVE');
        const has = (row) =>
          Object.values(row).some((value) =>
            String(ArrayBuffer.isView(value) ? Buffer.from(value) : value).includes(word),
          );
        const tables = database.all("SELECT name FROM sqlite_master WHERE type = 'table'").map((table) => table.name);
        const holders = tables.filter((table) => database.all(`SELECT * FROM "${table}"`).some(has));
        database.close();
        return holders.map((table) => `${name}/${table}`);
      });
    rmSync(copies, { recursive: true });
    return found;
  }
}

class Server {
  #messages = new EventEmitter();
  #calls = 0;

  constructor(child) {
    this.child = child;
    child.on(
      'close',
      () => this.#messages.listenerCount('error') > 0 && this.#messages.emit('error', new Error('it ended')),
    );
    createInterface(child.stdout).on('line', (line) => {
      const message = JSON.parse(line);
      this.#messages.emit(message.method ? `${message.method} ${message.params?.threadId}` : `${message.id}`, message);
    });
  }

  async call(method, params) {
    const id = ++this.#calls;
    this.child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    const [{ result, error }] = await once(this.#messages, `${id}`);
    if (error) throw new Error(error.message);
    return result;
  }

  /** Waits for the end of the turn that the call starts, and returns the turn's id. */
  async turn(method, params) {
    const [[completed]] = await Promise.all([
      once(this.#messages, `turn/completed ${params.threadId}`),
      this.call(method, params),
    ]);
    return completed.params.turn.id;
  }

  say = (threadId, text) => this.turn('turn/start', { threadId, input: [{ type: 'text', text }] });

  async start(prompt, params = {}) {
    const { thread } = await this.call('thread/start', params);
    await this.say(thread.id, prompt);
    return thread.id;
  }

  async fork(threadId, prompt) {
    const { thread } = await this.call('thread/fork', { threadId });
    await this.say(thread.id, prompt);
    return thread.id;
  }

  pin = (threadId) => this.call('thread/section/move', { threadId, sectionId: PINNED });

  /** The picker's names, by id. */
  async listed(params = {}) {
    const { data } = await this.call('thread/list', { limit: 100, ...params });
    return Object.fromEntries(data.map(({ id, name }) => [id, name]));
  }
}
