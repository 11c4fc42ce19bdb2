// The list of agents. Only this file, `names.ts` and `upkeep.ts` import an agent's folder.
import { type AgentName, DEFAULT_AGENT } from '../model/agents.js';
import { uniqueBy } from '../model/collections.js';
import type { Profile } from '../model/inventory.js';
import type { Message } from '../model/outputs/show.js';
import { isWithin } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Step } from '../model/step.js';
import type { Agent, Forgotten, OpenSession, TranscriptReader } from './agent.js';
import { claude } from './claude/index.js';
import { codex } from './codex/index.js';
import { agentOfFile } from './names.js';
import { digestOf, type Reading } from './reading.js';

export const AGENTS: Readonly<Record<AgentName, Agent>> = { claude, codex };

export const EVERY_AGENT: readonly Agent[] = Object.values(AGENTS);

/** A transcript's name tells whose it is, also in the vault and in the trash. */
export function readerOf(path: string): TranscriptReader {
  return AGENTS[agentOfFile(path)].transcripts;
}

/** Throws if the file cannot be read. */
export function wholeReadingOf(path: string, end?: number): Reading {
  const reader = readerOf(path);
  const reading = reader.read(path, end);
  if (!reading.hasMoreTurns || !reader.readWhole) return reading;
  return { ...reader.readWhole(path, end), digestOfEnds: digestOf(reading) };
}

/** Of a session's transcripts, oldest first. A fork begins with what it has of those of its `bases`. */
export function* conversationOf(
  own: readonly string[],
  tools: boolean,
  bases: readonly string[] = [],
): Generator<Message> {
  const paths = [...bases, ...own];
  for (const [at, path] of paths.entries()) {
    for (const message of readerOf(path).conversationIn(path, tools, paths.slice(at + 1))) {
      if (at < bases.length && message.abandoned) break;
      yield message;
    }
  }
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

/** Carries out the `forget` steps among `steps`. */
export async function forgetRecords(steps: readonly Step[], places: Places): Promise<Forgotten> {
  const forgets = steps.flatMap((step) => (step.op === 'forget' ? { agent: DEFAULT_AGENT, ...step } : []));
  const all: Forgotten[] = [];
  for (const [agent, own] of byAgent(forgets)) all.push(await agent.forget(own, places));
  return { errors: new Map(all.flatMap(({ errors }) => [...errors])), notices: all.flatMap(({ notices }) => notices) };
}

/** Does `work` while no client can open a session in a profile that has one of the paths. */
export function whileStill(profiles: readonly Profile[], paths: readonly string[], work: () => void): void {
  const releases: (() => void)[] = [];
  try {
    for (const { agent, store } of uniqueBy(profiles, ({ store }) => store.root)) {
      const { client } = AGENTS[agent];
      const isInside = (path: string): boolean => isWithin(path, store.root) || isWithin(path, store.projects);
      if (client.keepStill && paths.some(isInside)) releases.push(client.keepStill(store.root));
    }
    work();
  } finally {
    for (const release of releases) release();
  }
}
