// A real terminal: a tmux server of its own, with a cleared environment.
import { execFileSync, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './home.js';

export const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Waits for a condition. The limit only keeps a broken test from hanging. */
export async function until(isTrue, describe) {
  const deadline = Date.now() + 120_000;
  while (!isTrue()) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${describe()}`);
    await sleep(50);
  }
}

/** Puts a `sessionctl` on the home's PATH. */
export function installCli(home) {
  const script = `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(CLI)} "$@"\n`;
  execFileSync('chmod', ['+x', home.write('bin/sessionctl', script)]);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
}

/** Runs a shell command in a terminal, and gives `body` its screen and keyboard. */
export async function inTerminal(home, command, { columns = 80, cwd = '.', env = {} }, body) {
  const socket = home.path(`tmux-${++terminals}`);
  const server = ['-u', '-f', '/dev/null', '-S', socket];
  const options = { env: { ...home.env, LANG: 'C.UTF-8', SHELL: '/bin/sh', ...env }, encoding: 'utf8' };
  const tmux = (...args) => execFileSync('tmux', [...server, ...args], options);
  const screen = (...flags) => tmux('capture-pane', '-p', '-S', '-', ...flags).trimEnd();
  const shows = async (pattern) => {
    await until(
      () => pattern.test(screen()),
      () => `${pattern} in:\n${screen()}`,
    );
    return screen();
  };
  const script = `trap : INT; ${command}; echo "[exit $?]"; read wait`;
  tmux('new-session', '-d', '-x', String(columns), '-y', '50', '-c', home.path(cwd), script);
  try {
    return await body({
      screen,
      shows,
      type: (text) => tmux('send-keys', '-l', '--', text),
      press: (...keys) => tmux('send-keys', ...keys),
      exitCode: async () => Number(/\[exit (\d+)\]/.exec(await shows(/\[exit \d+\]/))[1]),
    });
  } finally {
    spawnSync('tmux', [...server, 'kill-server'], options);
  }
}

let terminals = 0;
