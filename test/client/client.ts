// The real Claude Code client, in a temporary home with a cleared environment, a dummy key and the mock.
import { execFile, execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { dir } from 'tmp-promise';
import * as assert from 'uvu/assert';
import { inHome, rootOf } from '../support/home.js';
import { inTerminal, quoted, until } from '../support/tmux.js';
import { MockApi } from './mock-api.js';

const VERSION = process.env.CLIENT_VERSION ?? '2.1.358';
const KEY = 'dummy-key';

/** Returns the path of the program. */
function installClient(folder) {
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-code@${VERSION}`], { cwd: folder, stdio: 'pipe' });
  return realpathSync(
    join(folder, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
  );
}

/**
 * Sets a file's tests up, and returns their wrapper: `test('…', withClient(async (client, home) => { … }))`.
 * CLIENT_PROGRAM is the path of a client that is already installed. Without it, one is installed from npm.
 */
export function clientFor(suite) {
  const api = new MockApi();
  let installation;
  let program;
  suite.before(async () => {
    if (!process.env.CLIENT_PROGRAM) installation = await dir({ unsafeCleanup: true });
    program = installation ? installClient(installation.path) : realpathSync(process.env.CLIENT_PROGRAM);
    await api.start();
  });
  suite.after(async () => {
    api.stop();
    await installation?.cleanup();
  });
  return (body) => inHome((home) => body(new Client(program, home, api), home));
}

/** Adds what a person does at the client's prompt to a terminal. */
function atPrompt(terminal) {
  // Enter must come after the text has shown, or the client takes both for a paste.
  const send = async (line) => {
    terminal.type(line);
    await until(
      () => terminal.screen().split('❯').at(-1).includes(line),
      () => `${line} in:\n${terminal.screen()}`,
    );
    terminal.press('Enter');
  };
  const exit = async () => {
    await send('/exit');
    assert.is(await terminal.exitCode(), 0);
  };
  return { ...terminal, send, exit };
}

class Client {
  constructor(program, home, api) {
    Object.assign(this, { program, home, api });
    home.symlink(program, 'bin/claude');
    this.env = {
      HOME: home.dir,
      TMPDIR: home.mkdir(home.env.TMPDIR),
      PATH: `${home.path('bin')}:/usr/bin:/bin`,
      SHELL: '/bin/bash',
      LANG: 'C.UTF-8',
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: api.url,
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Without it, only an interactive client keeps checkpoints.
      CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING: '1',
    };
  }

  run(args, options) {
    return this.#execute(this.program, args, options);
  }

  /** Sends one prompt. Returns the session's id, and the marks that the model was told of. */
  ask(prompt, { flags = [], mode = 'acceptEdits', ...options } = {}) {
    const tools = ['--permission-mode', mode, '--allowedTools', 'Bash(seq *)'];
    return this.#answerOf(this.run(['-p', prompt, '--output-format', 'json', ...flags, ...tools], options));
  }

  resume(id, prompt, options) {
    return this.ask(prompt, { ...options, flags: ['--resume', id] });
  }

  /** Adds a prompt to a command that sessionctl printed, and gives it to a plain shell in the home folder. */
  askThrough(command, prompt, options) {
    const line = `${command} -p ${quoted(prompt)} --output-format json`;
    return this.#answerOf(this.#execute('/bin/sh', ['-c', line], { cwd: '.', ...options }));
  }

  /** `program` may be one that starts the client in turn. */
  interactive(flags, cwd, body, program = this.program) {
    const { home } = this;
    const trusted = { hasTrustDialogAccepted: true };
    const settled = {
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [KEY], rejected: [] },
      projects: { [home.dir]: trusted, [home.mkdir(cwd)]: trusted },
    };
    home.write('.claude.json', JSON.stringify(settled));
    const env = { ...this.env, PATH: `${this.env.PATH}:${home.env.PATH}` };
    return inTerminal(home, [program, ...flags].map(quoted).join(' '), { columns: 120, cwd, env }, (terminal) =>
      body(atPrompt(terminal)),
    );
  }

  async #answerOf(running) {
    const { session_id: id } = JSON.parse(await running);
    return { id, history: this.api.histories.at(-1) };
  }

  async #execute(file, args, { profile = 'default', cwd = 'code/app' } = {}) {
    const { home } = this;
    const env = { ...this.env, ...(profile !== 'default' && { CLAUDE_CONFIG_DIR: home.path(rootOf(profile)) }) };
    const running = promisify(execFile)(file, args, {
      cwd: home.mkdir(cwd),
      env,
      timeout: 180_000,
      killSignal: 'SIGKILL',
    });
    running.child.stdin.end();
    return (await running).stdout;
  }
}
