import { EVERY_AGENT } from '../agents/index.js';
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
  const variables = EVERY_AGENT.flatMap(({ profiles }) => [profiles.variable, ...profiles.otherVariables]);
  return {
    ...machine,
    variables: Object.fromEntries(variables.map((name) => [name, absolute(name)])),
    callingSession: EVERY_AGENT.flatMap(({ client }) => client.callingSessionIn(env) ?? [])[0],
    systemRoot: absolute('SESSIONCTL_SYSTEM_ROOT') ?? '',
    launcher: absolute('SESSIONCTL_LAUNCHER'),
    hasPolicyVariable: Boolean(env.SESSIONCTL_POLICY),
    configDir: ours('XDG_CONFIG_HOME', '.config'),
    dataDir: ours('XDG_DATA_HOME', '.local/share'),
    stateDir: ours('XDG_STATE_HOME', '.local/state'),
    cacheDir: ours('XDG_CACHE_HOME', '.cache'),
  };
}
