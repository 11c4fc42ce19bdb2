// An agent that the policy does not list is left alone, unless a command is given its profile or one of its ids.
import { AGENTS } from '../agents/index.js';
import { AGENT_NAMES, AGENT_TITLES, type AgentName } from '../model/agents.js';
import { attempt } from '../model/errors.js';
import type { Profile } from '../model/inventory.js';
import { abbreviateHome } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import type { SavedState } from '../model/stored/saved-state.js';
import { count } from '../model/units.js';
import { Mounts } from '../system/mounts.js';
import { listableNamesIn } from '../system/trees.js';
import { candidatesFor } from './profile-folders.js';
import { findStores } from './profiles.js';
import { Directories } from './projects/folder-state.js';
import { NOTES } from './vault/slots.js';

/** What a person has typed. */
export interface Given {
  session?: string | readonly string[];
  profile?: string | readonly string[];
}

/** A shorter word is more likely a name. */
const START_OF_ID = /^[0-9a-f]{8}[0-9a-f-]*$/;

/** The policy's agents, and those that the words belong to. It reads only the names of files. */
export function agentsNamedBy(given: Given, policy: Policy, places: Places, saved: SavedState): AgentName[] {
  const names = [given.profile ?? []].flat();
  const starts = [given.session ?? []]
    .flat()
    .map((word) => word.trim().toLowerCase())
    .filter((word) => START_OF_ID.test(word));
  if (names.length + starts.length === 0) return [...policy.agents];
  const around = { saved, directories: new Directories(places.home, new Mounts()) };
  const isNamed = (profile: Profile): boolean =>
    names.includes(profile.name) ||
    (starts.length > 0 && idsOf(profile, saved).some((id) => starts.some((start) => id.startsWith(start))));
  const { profiles } = findStores(places, policy, around, AGENT_NAMES);
  return AGENT_NAMES.filter(
    (agent) => policy.agents.includes(agent) || profiles.some((it) => it.agent === agent && isNamed(it)),
  );
}

function idsOf({ name, agent, availability, store, vault }: Profile, { trash }: SavedState): string[] {
  return [
    ...((availability === 'online' && attempt(() => AGENTS[agent].files.idsIn(store))) || []),
    ...listableNamesIn(`${vault.root}/${NOTES}`),
    ...trash.entries().flatMap(({ session }) => (session?.profile === name ? session.id : [])),
  ];
}

export interface UnlistedAgent {
  agent: AgentName;
  path: string;
  sessions: number;
}

/** The agents that have sessions on this machine, and that the policy does not list. It reads only the names of files. */
export function unlistedAgents(policy: Policy, places: Places): UnlistedAgent[] {
  return candidatesFor(places, policy, AGENT_NAMES).flatMap(({ agent, path }) => {
    const { files, profiles } = AGENTS[agent];
    const ids = policy.agents.includes(agent) ? undefined : attempt(() => files.idsIn(profiles.open(path)));
    return ids?.length ? { agent, path, sessions: new Set(ids).size } : [];
  });
}

export function describeUnlisted(
  { agent, path, sessions }: UnlistedAgent,
  { agents }: Policy,
  { home }: Places,
): { message: string; fix: string } {
  return {
    message: `${AGENT_TITLES[agent]} has ${count(sessions, 'conversation')} in ${abbreviateHome(path, home)}, which no rule sees.`,
    fix: `To put them under the policy, add this line to it: agents: [${[...agents, agent].join(', ')}]`,
  };
}
