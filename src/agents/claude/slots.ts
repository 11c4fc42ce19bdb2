// Where Claude Code keeps things in a profile.
import { IN_PROJECT } from '../../model/slots.js';

export const MEMORY_SLOT = 'projects/*/memory';
export const MEMORY_INDEX = 'MEMORY.md';
export const SETTINGS_FILE = 'settings.json';
/** A line for each prompt that was typed in a profile, whichever session it went to. */
export const HISTORY_FILE = 'history.jsonl';
export const CREDENTIALS_FILE = '.credentials.json';
/** In a profile, or for the default profile in the home folder. */
export const ACCOUNT_FILE = '.claude.json';

export const defaultProfileIn = (home: string): string => `${home}/.claude`;

export const transcriptName = (id: string): string => `${id}.jsonl`;
export const transcriptSlot = (id: string): string => IN_PROJECT + transcriptName(id);

export const isMemoryPath = (path: string): boolean => path.includes('/memory/');

export const planName = (slug: string): string => `${slug}.md`;
/** Sessions share a plan in a profile. The vault has it once for each, so the slot names the owner. */
export const planSlot = (id: string, name: string): string => `plans/${id}.${name}`;
export const isPlanSlot = (slot: string): boolean => slot.startsWith('plans/');
/** A slot as a profile spells it. */
export const withoutPlanOwner = (slot: string): string => slot.replace(/^plans\/[0-9a-f-]{36}\./, 'plans/');
