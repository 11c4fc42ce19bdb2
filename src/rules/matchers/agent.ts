import { AGENT_TITLES, type AgentName } from '../../model/agents.js';
import { anyOf, type Matcher } from './matcher.js';

export const agent: Matcher<AgentName[]> = {
  test: (agents, session) => agents.includes(session.agent),
  describe: (agents) => `from ${anyOf(agents.map((name) => AGENT_TITLES[name]))}`,
  actual: (session) => AGENT_TITLES[session.agent],
};
