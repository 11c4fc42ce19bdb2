// How the client is started on a session.
import type { ClientStart } from '../../model/command-results.js';
import type { Environment } from '../../model/places.js';
import { UUID } from './names.js';

export const CLIENT_PROGRAM = 'claude';

/** With this flag the client writes to a new session, and leaves the resumed one as it is. */
export const FORK_FLAG = '--fork-session';

export interface ClientProcess {
  args: string[];
  cwd: string | undefined;
  /** To be laid over the caller's environment. Undefined unsets a variable. */
  env: Environment;
}

export function clientProcessOf(
  { id, cwd, configDir, projectDirName }: ClientStart,
  more: readonly string[],
): ClientProcess {
  return {
    args: ['--resume', id, ...more],
    cwd,
    env: { CLAUDE_CONFIG_DIR: configDir, CLAUDE_CODE_PROJECT_DIR_NAME: projectDirName },
  };
}

export function isSessionId(text: string): boolean {
  return new RegExp(`^${UUID}$`).test(text);
}
