// Which folders are profiles, and which look like one that the policy has left out.
import { EVERY_AGENT } from '../agents/index.js';
import type { Candidate } from '../agents/listing.js';
import { DEFAULT_AGENT } from '../model/agents.js';
import { abbreviateHome } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { count } from '../model/units.js';

export function discoverProfiles(places: Places, { profiles, profileOptions }: Policy): Candidate[] {
  const declared = [...profiles].map(([name, path]): Candidate => ({
    name,
    path,
    agent: profileOptions.get(name)?.agent ?? DEFAULT_AGENT,
    source: 'declared',
  }));
  return EVERY_AGENT.reduce((known, agent) => agent.profiles.discover(places, known), declared);
}

export function findUndeclared(policy: Policy, places: Places): { name: string; path: string; ids: string[] }[] {
  const known = discoverProfiles(places, policy);
  return EVERY_AGENT.flatMap(({ profiles }) => profiles.undeclared?.(places, known) ?? []);
}

export function undeclaredProfiles(policy: Policy, places: Places): { message: string; fix: string }[] {
  return findUndeclared(policy, places).map(({ name, path, ids }) => {
    const shown = abbreviateHome(path, places.home);
    return {
      message: `${shown} has ${count(ids.length, 'session')} and is not declared, so no rule protects or removes any.`,
      fix: `Add this line under "profiles:" in the policy: ${name}: ${/^[\w~./-]+$/.test(shown) ? shown : JSON.stringify(shown)}`,
    };
  });
}

/** A client that scrubs its commands' environment gives them the session's id, but not the folder of its profile. */
export function withCallersProfile(policy: Policy, places: Places): Places {
  const { callingSession, variables } = places;
  if (callingSession === undefined) return places;
  const known = discoverProfiles(places, policy);
  const found = EVERY_AGENT.flatMap(({ profiles: finder }): [string, string][] => {
    const others = variables[finder.variable] === undefined ? finder.undeclared?.(places, known) : undefined;
    const own = others?.find(({ ids }) => ids.includes(callingSession));
    return own ? [[finder.variable, own.path]] : [];
  });
  return { ...places, variables: { ...variables, ...Object.fromEntries(found) } };
}
