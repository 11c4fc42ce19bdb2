// The launcher and an idle tick need only these, and must not load the agents to find them.
import { expandHome } from '../model/paths.js';
import type { Environment, OwnPlaces } from '../model/places.js';

/** As the XDG specification asks, a relative path is ignored: it would depend on the current directory. */
export function absolutePathIn(value: string | undefined, home: string): string | undefined {
  const path = expandHome(value ?? '', home);
  return path.startsWith('/') ? path.replace(/(?<=.)\/+$/, '') : undefined;
}

export function ownPlaces(env: Environment, home: string): OwnPlaces {
  const ours = (name: string, standard: string): string =>
    `${absolutePathIn(env[name], home) ?? `${home}/${standard}`}/sessionctl`;
  return {
    home,
    configDir: ours('XDG_CONFIG_HOME', '.config'),
    dataDir: ours('XDG_DATA_HOME', '.local/share'),
    stateDir: ours('XDG_STATE_HOME', '.local/state'),
    cacheDir: ours('XDG_CACHE_HOME', '.cache'),
  };
}
