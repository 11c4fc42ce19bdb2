// The real Claude Code client, in a temporary home with a cleared environment, a dummy key and the mock.
import { execFile, execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inTerminal, quoted } from '../commands/tmux.js';
import { rootOf } from '../support/home.js';

const VERSION = process.env.CLIENT_VERSION ?? '2.1.358';
const KEY = 'dummy-key';
const TOOLS = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash(seq *)'];

/** Returns the path of the program. */
export function installClient(folder) {
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-code@${VERSION}`], { cwd: folder, stdio: 'pipe' });
  return realpathSync(
    join(folder, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
  );
}

export class Client {
  constructor(program, home, api) {
    Object.assign(this, { program, home, api });
    home.symlink(program, 'bin/claude');
    this.env = {
      HOME: home.dir,
      TMPDIR: home.mkdir('tmp'),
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
  ask(prompt, { flags = [], ...options } = {}) {
    return this.#answerOf(this.run(['-p', prompt, '--output-format', 'json', ...flags, ...TOOLS], options));
  }

  resume(id, prompt, options) {
    return this.ask(prompt, { ...options, flags: ['--resume', id] });
  }

  /** Adds a prompt to a command that sessionctl printed, and gives it to a plain shell in the home folder. */
  askThrough(command, prompt, options) {
    const line = `${command} -p ${quoted(prompt)} --output-format json`;
    return this.#answerOf(this.#execute('/bin/sh', ['-c', line], { cwd: '.', ...options }));
  }

  interactive(flags, cwd, body) {
    const { home } = this;
    const settled = {
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [KEY], rejected: [] },
      projects: { [home.mkdir(cwd)]: { hasTrustDialogAccepted: true } },
    };
    home.write('.claude.json', JSON.stringify(settled));
    const env = { ...this.env, PATH: `${this.env.PATH}:${home.env.PATH}` };
    return inTerminal(home, [this.program, ...flags].map(quoted).join(' '), { columns: 120, cwd, env }, body);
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
