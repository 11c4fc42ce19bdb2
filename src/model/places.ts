import { expandHome } from './paths.js';

/** Everything that sessionctl needs to know about the machine that it runs on. */
export interface Places {
  home: string;
  /** Where named profiles live. */
  profileHome: string;
  /** `$CLAUDE_CONFIG_DIR`. */
  activeProfileDir: string | undefined;
  configDir: string;
  dataDir: string;
  stateDir: string;
  cacheDir: string;
  /** The folder in which the client makes its temp root. */
  tempDir: string;
  /** `$SESSIONCTL_SYSTEM_ROOT`, which is put before the paths of the managed settings. Usually empty. */
  systemRoot: string;
  host: string;
  /** On macOS: the machine's name from its sharing settings, which no network changes. */
  localHost?: string;
  os: OperatingSystem;
}

export type OperatingSystem = 'linux' | 'macos';
export type Environment = Readonly<Record<string, string | undefined>>;

export function resolvePlaces(env: Environment, machine: Pick<Places, 'home' | 'host' | 'localHost' | 'os'>): Places {
  const { home } = machine;
  // As the XDG specification asks, a relative path is ignored: it would depend on the current directory.
  const absolute = (name: string): string | undefined => {
    const path = expandHome(env[name] ?? '', home);
    return path.startsWith('/') ? path.replace(/(?<=.)\/+$/, '') : undefined;
  };
  const ours = (name: string, standard: string): string => `${absolute(name) ?? `${home}/${standard}`}/sessionctl`;
  return {
    ...machine,
    profileHome: absolute('CLAUDE_PROFILE_HOME') ?? `${home}/.claude-profiles`,
    activeProfileDir: absolute('CLAUDE_CONFIG_DIR'),
    systemRoot: absolute('SESSIONCTL_SYSTEM_ROOT') ?? '',
    configDir: ours('XDG_CONFIG_HOME', '.config'),
    dataDir: ours('XDG_DATA_HOME', '.local/share'),
    stateDir: ours('XDG_STATE_HOME', '.local/state'),
    cacheDir: ours('XDG_CACHE_HOME', '.cache'),
    tempDir: absolute('CLAUDE_CODE_TMPDIR') ?? (machine.os === 'macos' ? undefined : absolute('TMPDIR')) ?? '/tmp',
  };
}
