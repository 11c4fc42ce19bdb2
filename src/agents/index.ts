// The list of agents. Only this file, `names.ts` and `upkeep.ts` import an agent's folder.
import { type AgentName, DEFAULT_AGENT } from '../model/agents.js';
import type { Profile } from '../model/inventory.js';
import type { Step } from '../model/step.js';
import type { Agent, OpenSession, TranscriptReader } from './agent.js';
import { claude } from './claude/index.js';
import { codex } from './codex/index.js';
import { agentOfFile } from './names.js';

export const AGENTS: Readonly<Record<AgentName, Agent>> = { claude, codex };

export const EVERY_AGENT: readonly Agent[] = Object.values(AGENTS);

/** A transcript's name tells whose it is, also in the vault and in the trash. */
export function readerOf(path: string): TranscriptReader {
  return AGENTS[agentOfFile(path)].transcripts;
}

/** Each agent that has some of the profiles or sessions, with those. */
export function byAgent<T extends { agent: AgentName }>(things: readonly T[]): [Agent, T[]][] {
  return EVERY_AGENT.map((agent): [Agent, T[]] => [agent, things.filter((it) => it.agent === agent.name)]).filter(
    ([, own]) => own.length > 0,
  );
}

export function openSessionsIn(profiles: readonly Profile[]): OpenSession[] {
  const online = profiles.filter(({ availability }) => availability === 'online');
  return byAgent(online).flatMap(([{ client }, own]) => client.openIn(own.map(({ store }) => store.root)));
}

/** Carries out the `forget` steps among `steps`. Returns the errors by a step's path. */
export function forgetPrompts(steps: readonly Step[]): Map<string, unknown> {
  return AGENTS[DEFAULT_AGENT].forget(steps.filter((step) => step.op === 'forget'));
}
