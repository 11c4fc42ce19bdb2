import { EVERY_AGENT } from '../agents/index.js';
import type { Environment, Places } from '../model/places.js';
import { absolutePathIn, ownPlaces } from './own-places.js';

export function resolvePlaces(env: Environment, machine: Pick<Places, 'home' | 'host' | 'localHost' | 'os'>): Places {
  const { home } = machine;
  const absolute = (name: string): string | undefined => absolutePathIn(env[name], home);
  const variables = EVERY_AGENT.flatMap(({ profiles }) => [profiles.variable, ...profiles.otherVariables]);
  const callers = EVERY_AGENT.flatMap(({ client }) => client.callingSessionIn(env) ?? []);
  return {
    ...machine,
    variables: Object.fromEntries(variables.map((name) => [name, absolute(name)])),
    callingSession: callers[0],
    hasSeveralCallers: callers.length > 1,
    searchPath: env.PATH,
    systemRoot: absolute('SESSIONCTL_SYSTEM_ROOT') ?? '',
    launcher: absolute('SESSIONCTL_LAUNCHER'),
    hasPolicyVariable: Boolean(env.SESSIONCTL_POLICY),
    ...ownPlaces(env, home),
  };
}
