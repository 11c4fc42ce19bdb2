// Which folders are profiles, and which look like one that the policy has left out.
import { EVERY_AGENT } from '../agents/index.js';
import type { Candidate } from '../agents/listing.js';
import { AGENT_TITLES, type AgentName, DEFAULT_AGENT, USUAL_PROFILES } from '../model/agents.js';
import { UserError } from '../model/errors.js';
import { abbreviateHome } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { count } from '../model/units.js';
import { isFolder } from '../system/trees.js';

export function discoverProfiles(places: Places, { profiles, profileOptions }: Policy): Candidate[] {
  const declared = [...profiles].map(([name, path]): Candidate => ({
    name,
    path,
    agent: profileOptions.get(name)?.agent ?? DEFAULT_AGENT,
    source: 'declared',
  }));
  return EVERY_AGENT.reduce((known, agent) => agent.profiles.discover(places, known), declared);
}

/** The profiles of a scan of those `agents`. An agent that the policy does not list has one only where it has been used. */
export function candidatesFor(places: Places, policy: Policy, agents: readonly AgentName[]): Candidate[] {
  const all = discoverProfiles(places, policy);
  for (const agent of policy.agents.filter((it) => it !== DEFAULT_AGENT)) refuseTakenName(agent, all, places);
  return all.filter(
    ({ agent, source, path }) =>
      source === 'declared' ||
      agent === DEFAULT_AGENT ||
      policy.agents.includes(agent) ||
      (agents.includes(agent) && isFolder(path)),
  );
}

/** Rules name profiles, so one that they apply to never gets a name that nobody chose. */
function refuseTakenName(agent: AgentName, all: readonly Candidate[], { home }: Places): void {
  const name = USUAL_PROFILES[agent];
  const renamed = all.find((it) => it.agent === agent && it.source !== 'declared' && it.name !== name);
  if (!renamed) return;
  throw new UserError(
    `the profile "${name}" is another agent's, so that of ${AGENT_TITLES[agent]} needs a name. Add under "profiles:" in the policy: ` +
      `my-${name}: { path: ${JSON.stringify(abbreviateHome(renamed.path, home))}, agent: ${agent} }`,
  );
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
