// Finding another program, and handing the terminal over to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { attempt } from '../model/errors.js';

const FROM_KEYBOARD: readonly NodeJS.Signals[] = ['SIGINT', 'SIGQUIT'];
const PASSED_ON: readonly NodeJS.Signals[] = [...FROM_KEYBOARD, 'SIGTERM', 'SIGHUP'];

/** The full path, so that starting it in another folder cannot find another program. */
export function findProgram(name: string, searchPath = ''): string | undefined {
  const isProgram = (path: string): boolean => {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  };
  const folders = searchPath.split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find((path) => attempt(() => isProgram(path)));
}

export interface Launch {
  args: readonly string[];
  cwd: string | undefined;
  env: NodeJS.ProcessEnv;
}

/** Resolves to the program's exit code, or to the signal that ended it. */
export async function runInForeground(program: string, { args, cwd, env }: Launch): Promise<number | NodeJS.Signals> {
  // A terminal sends its keys' signals to the program too, and a second Ctrl-C often means "quit now".
  const hasTerminal = [0, 1, 2].some(isatty);
  const passOn = (signal: NodeJS.Signals): void => {
    if (!hasTerminal || !FROM_KEYBOARD.includes(signal)) child.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  const child = spawn(program, args, {
    cwd,
    env: { ...env, ...(cwd !== undefined && { PWD: cwd }) },
    stdio: 'inherit',
  });
  try {
    const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
    return code ?? signal;
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}
