/** The coding agents whose sessions sessionctl knows. Each has a folder in `src/agents/`. */
export type AgentName = 'claude';

/** The agent of a policy, a profile or a stored record that names none. */
export const DEFAULT_AGENT: AgentName = 'claude';

export const AGENT_TITLES: Record<AgentName, string> = { claude: 'Claude Code' };

/** The name of the profile in each agent's usual folder. */
export const USUAL_PROFILES: Record<AgentName, string> = { claude: 'default' };

export const AGENT_NAMES = Object.keys(AGENT_TITLES) as AgentName[];
