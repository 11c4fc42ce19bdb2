// The list of agents' namings, for code that must not reach the disk. A name tells whose it is, so all are asked.
import { AGENT_NAMES, type AgentName, DEFAULT_AGENT } from '../model/agents.js';
import type { Profile } from '../model/inventory.js';
import { lastSegment } from '../model/paths.js';
import { claudeNaming } from './claude/naming.js';
import { codexNaming } from './codex/naming.js';
import type { Naming } from './naming.js';

export const NAMINGS: Readonly<Record<AgentName, Naming>> = { claude: claudeNaming, codex: codexNaming };

const ALL = Object.values(NAMINGS);

function firstAnswer<T>(ask: (naming: Naming) => T | undefined): T | undefined {
  for (const naming of ALL) {
    const answer = ask(naming);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** The agent that has such transcripts. Any other file counts as the default agent's. */
export const agentOfFile = (path: string): AgentName =>
  AGENT_NAMES.find((agent) => NAMINGS[agent].isTranscript(lastSegment(path))) ?? DEFAULT_AGENT;

export const JSON_LINES = '.jsonl';
export const TRANSCRIPT_FOLDERS = ALL.flatMap(({ transcriptFolders }) => transcriptFolders);

export const isTranscript = (path: string): boolean => ALL.some((it) => it.isTranscript(lastSegment(path)));
export const isTranscriptOf = (path: string, id: string): boolean =>
  ALL.some((it) => it.isTranscriptOf(lastSegment(path), id));
/** By its ending alone, whoever wrote it. */
export const isTranscriptPath = (path: string): boolean => /\.jsonl(?:\.zst)?$/.test(path);
/** The same, and not compressed. */
export const isJsonLines = (path: string): boolean => path.endsWith(JSON_LINES);
/** Also under a name that a handoff, a hook or a person has given it. */
export const mayBeTranscript = (path: string): boolean => lastSegment(path).includes(JSON_LINES);
export const isVolatile = (path: string): boolean => ALL.some((it) => it.isVolatile?.(path));

/** The name of the project folder for a working directory. */
export const projectFolderFor = (directory: string): string =>
  firstAnswer(({ projects }) => projects?.folderFor(directory)) ?? '';
export const withoutWorktree = (path: string): string =>
  ALL.reduce((rest, { projects }) => projects?.withoutWorktree(rest) ?? rest, path);

export const PLAN_FOLDERS = ALL.flatMap(({ plans }) => plans?.folder ?? []);
const PLAN_SLOTS = PLAN_FOLDERS.map((folder) => `${folder}/`);
export const isPlanSlot = (slot: string): boolean => PLAN_SLOTS.some((start) => slot.startsWith(start));
export const slugOfPlan = (path: string): string | undefined => firstAnswer(({ plans }) => plans?.slugOf(path));

export const isToolResult = (path: string): boolean =>
  ALL.some(({ toolResults }) => toolResults !== undefined && path.includes(toolResults.infix));
/** How a fork names that file of its parent. It starts with the parent's id. */
export const pointerTo = (path: string): string | undefined =>
  firstAnswer(({ toolResults }) => toolResults?.pointerTo(path));
export const pointerOf = (lender: string, name: string): string =>
  lender + (firstAnswer(({ toolResults }) => toolResults?.infix) ?? '/') + name;
export const lenderOf = (pointer: string): string => pointer.slice(0, pointer.indexOf('/'));

export const isJobSlot = (slot: string): boolean => ALL.some(({ jobs }) => jobs?.isSlot(slot));
export const jobIdOf = (path: string): string | undefined => firstAnswer(({ jobs }) => jobs?.idOf(path));

/** Where a profile keeps what its agent remembers of a project. Undefined for an agent that keeps no such thing. */
export function memoryPathIn({ agent, store }: Profile, folder: string): string | undefined {
  const slot = NAMINGS[agent].projects?.memorySlot;
  return slot === undefined ? undefined : store.locate(slot, folder);
}
