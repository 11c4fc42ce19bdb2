// The client's names, for code outside this folder. It touches no disk, so that actions and the planner may import it.
import { lastSegment } from '../../model/paths.js';

export const PROJECTS = 'projects';
/** How the slots of a session's own project folder start. */
export const IN_PROJECT = 'projects/*/';
export const MEMORY_SLOT = 'projects/*/memory';
export const MEMORY_INDEX = 'MEMORY.md';
export const SETTINGS_FILE = 'settings.json';
/** A line for each prompt that was typed in a profile, whichever session it went to. */
export const HISTORY_FILE = 'history.jsonl';
/** Where a profile keeps typed and pasted text apart from any session. */
export const PROMPT_SLOTS = [HISTORY_FILE, 'paste-cache'];
export const CREDENTIALS_FILE = '.credentials.json';
/** In a profile, or for the default profile in the home folder. */
export const ACCOUNT_FILE = '.claude.json';

export const defaultProfileIn = (home: string): string => `${home}/.claude`;

export const transcriptName = (id: string): string => `${id}.jsonl`;
export const transcriptSlot = (id: string): string => IN_PROJECT + transcriptName(id);
/** Of a session or of a subagent. */
export const isTranscriptPath = (path: string): boolean => path.endsWith('.jsonl');
/** Also a transcript that has been renamed, as by a handoff. */
export const mayBeTranscript = (path: string): boolean => lastSegment(path).includes('.jsonl');

/** The name under which a handoff leaves a transcript, which the client then does not list. */
export const retiredPathOf = (transcript: string): string => `${transcript}.bak`;
export const isRetiredPath = (path: string): boolean => path.endsWith('.bak');

export const isInProjects = (slot: string): boolean => slot.startsWith('projects/');
/** A leftover's slot spells out its project folder. This is its slot once a session in that folder owns it. */
export const ownedSlot = (slot: string, folder: string): string => slot.replace(`projects/${folder}/`, IN_PROJECT);
export const isMemoryPath = (path: string): boolean => path.includes('/memory/');

export const planName = (slug: string): string => `${slug}.md`;
/** Sessions share a plan in a profile. The vault has it once for each, so the slot names the owner. */
export const planSlot = (id: string, name: string): string => `plans/${id}.${name}`;
export const isPlanSlot = (slot: string): boolean => slot.startsWith('plans/');
export const isPlanPath = (path: string): boolean => /\/plans\/[^/]+$/.test(path);
/** A slot as a profile spells it. */
export const withoutPlanOwner = (slot: string): string => slot.replace(/^plans\/[0-9a-f-]{36}\./, 'plans/');

// A fork names a tool result of its parent by a pointer: `<id>/tool-results/<file>`.
export const TOOL_RESULTS = '/tool-results/';
export const isToolResult = (path: string): boolean => path.includes(TOOL_RESULTS);
export const pointerTo = (path: string): string | undefined => /[0-9a-f-]{36}\/tool-results\/[^/]+$/.exec(path)?.[0];
/** The id of the session that owns the tool result. */
export const lenderOf = (pointer: string): string => pointer.slice(0, pointer.indexOf('/'));

export const isJobSlot = (slot: string): boolean => slot.startsWith('jobs/');
/** The name of the project folder that a leftover's slot spells out. */
export const projectFolderIn = (slot: string): string | undefined => /^projects\/([^/]+)\//.exec(slot)?.[1];
/** A session id anywhere in the last part of a path. */
export const idInName = (path: string): string | undefined =>
  /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/.exec(lastSegment(path))?.[0];
/** The start of an id that a background job's folder or record is named after. */
export const jobIdOf = (path: string): string | undefined =>
  /\/jobs\/(?:settled\/)?([0-9a-f]{8})(?:\.json)?$/.exec(path)?.[1];
/** In a profile, or in the vault, where the name starts with the owner's id. */
export const slugOfPlan = (path: string): string | undefined =>
  /\/plans\/(?:[0-9a-f-]{36}\.)?([^/]+?)(?:-agent-\w+)?\.md$/.exec(path)?.[1];
