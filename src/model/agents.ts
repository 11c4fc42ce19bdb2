/** The coding agents whose sessions sessionctl knows. Each has a folder in `src/agents/`. */
export type AgentName = 'claude' | 'codex';

/** The agent of a policy, a profile or a stored record that names none. */
export const DEFAULT_AGENT: AgentName = 'claude';

export const AGENT_TITLES: Record<AgentName, string> = { claude: 'Claude Code', codex: 'Codex' };

export const AGENT_NAMES = Object.keys(AGENT_TITLES) as AgentName[];

/** The name of the profile in each agent's usual folder. */
export const USUAL_PROFILES: Record<AgentName, string> = { claude: 'default', codex: 'codex' };

/** What rules and actions must allow for. */
export interface Habits {
  /** It deletes old sessions, so a retained one needs a safety copy. */
  deletesByItself?: true;
  /** Its desktop app keeps a list of sessions, which goes wrong when one is taken away. */
  hasDesktopList?: true;
  /** It moves, compresses and migrates transcripts, so none may be a hard link. */
  rewritesTranscripts?: true;
}

export const HABITS: Record<AgentName, Habits> = {
  claude: { deletesByItself: true, hasDesktopList: true },
  codex: { rewritesTranscripts: true },
};
