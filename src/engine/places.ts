import { callingSessionIn, clientPlaces } from '../agents/claude/environment.js';
import { expandHome } from '../model/paths.js';
import type { Environment, Places } from '../model/places.js';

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
    ...clientPlaces(absolute, machine),
    callingSession: callingSessionIn(env),
    systemRoot: absolute('SESSIONCTL_SYSTEM_ROOT') ?? '',
    launcher: absolute('SESSIONCTL_LAUNCHER'),
    hasPolicyVariable: Boolean(env.SESSIONCTL_POLICY),
    configDir: ours('XDG_CONFIG_HOME', '.config'),
    dataDir: ours('XDG_DATA_HOME', '.local/share'),
    stateDir: ours('XDG_STATE_HOME', '.local/state'),
    cacheDir: ours('XDG_CACHE_HOME', '.cache'),
  };
}
