import type { Environment, Places } from '../../model/places.js';

/** Where the client's variables say that it works. `pathIn` gives the path in a variable. */
export function clientPlaces(
  pathIn: (variable: string) => string | undefined,
  { home, os }: Pick<Places, 'home' | 'os'>,
): Pick<Places, 'profileHome' | 'activeProfileDir' | 'tempDir' | 'userCacheDir'> {
  return {
    profileHome: pathIn('CLAUDE_PROFILE_HOME') ?? `${home}/.claude-profiles`,
    activeProfileDir: pathIn('CLAUDE_CONFIG_DIR'),
    tempDir: pathIn('CLAUDE_CODE_TMPDIR') ?? (os === 'macos' ? undefined : pathIn('TMPDIR')) ?? '/tmp',
    userCacheDir: os === 'macos' ? `${home}/Library/Caches` : (pathIn('XDG_CACHE_HOME') ?? `${home}/.cache`),
  };
}

export function callingSessionIn(env: Environment): string | undefined {
  return env.CLAUDE_CODE_SESSION_ID?.trim().toLowerCase() || undefined;
}
