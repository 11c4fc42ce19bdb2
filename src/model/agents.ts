/** The coding agents whose sessions sessionctl knows. Each has a folder in `src/agents/`. */
export type AgentName = 'claude';

/** The agent of a policy, a profile or a stored record that names none. */
export const DEFAULT_AGENT: AgentName = 'claude';

export const AGENT_TITLES: Record<AgentName, string> = { claude: 'Claude Code' };
