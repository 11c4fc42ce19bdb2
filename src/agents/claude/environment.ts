// Where the client's variables say that it works.
import type { Environment, Places } from '../../model/places.js';

export const profileHomeOf = ({ variables, home }: Places): string =>
  variables.CLAUDE_PROFILE_HOME ?? `${home}/.claude-profiles`;

/** The folder in which the client makes its temp root. */
export const tempDirOf = ({ variables, os }: Places): string =>
  variables.CLAUDE_CODE_TMPDIR ?? (os === 'macos' ? undefined : variables.TMPDIR) ?? '/tmp';

/** The folder in which the client makes its folder of logs. */
export const userCacheDirOf = ({ variables, home, os }: Places): string =>
  os === 'macos' ? `${home}/Library/Caches` : (variables.XDG_CACHE_HOME ?? `${home}/.cache`);

export function callingSessionIn(env: Environment): string | undefined {
  return env.CLAUDE_CODE_SESSION_ID?.trim().toLowerCase() || undefined;
}
