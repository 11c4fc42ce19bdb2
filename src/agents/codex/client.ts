// The program `codex`.
import type { Client } from '../agent.js';
import { keepStill, openThreads } from './locks.js';

/** `codex fork` is a command of its own, so this flag is ours, and is not passed on. */
const FORK = '--fork';

/** Without it, Codex asks which folder to use whenever this is not the recorded one, as after a `relink`. */
function folderFlag(cwd: string | undefined, more: readonly string[]): string[] {
  return cwd === undefined || more.some((word) => /^(?:-C|--cd)/.test(word)) ? [] : ['-C', cwd];
}

export const client: Client = {
  program: 'codex',
  forkFlag: FORK,
  isRunByDeletions: true,
  callingSessionIn: (env) => env.CODEX_THREAD_ID?.trim().toLowerCase() || undefined,
  openIn: openThreads,
  keepStill,
  resume: ({ id }, { profile: { path }, places, cwd, more }) => ({
    program: 'codex',
    args: [
      more.includes(FORK) ? 'fork' : 'resume',
      id,
      ...folderFlag(cwd, more),
      ...more.filter((word) => word !== FORK),
    ],
    cwd,
    env: { CODEX_HOME: path === `${places.home}/.codex` && places.variables.CODEX_HOME !== path ? undefined : path },
  }),
};
