// A large transcript may have been read only at its ends. This tells when a rule needs what lies between them.
import { agentOfFile } from '../agents/names.js';
import type { Reading } from '../agents/reading.js';
import type { Conditions, Selector } from '../model/policy.js';

export type NeedsWhole = (path: string, reading: Reading) => boolean;

/** The matchers that the ends of a file always answer. A new one gets the whole file read, which is slower but right. */
const TOLD_BY_ENDS: ReadonlySet<string> = new Set<keyof Conditions>([
  'agent',
  'profile',
  'id',
  'archived',
  'size',
  'backedUpIn',
  'containsSecret',
  'olderThan',
  'newerThan',
  'named',
  'title',
  'origin',
]);

export function needsWhole(selectors: readonly Selector[], isPresent: (folder: string) => boolean): NeedsWhole {
  return (path, { turns: counted, startedIn, cwd, relocations = [] }) => {
    const mayFit = ({ agent, origin }: Selector): boolean =>
      agent?.includes(agentOfFile(path)) !== false && (!startedIn || origin?.includes(startedIn) !== false);
    // At any turn, a thread can go on in another folder.
    const asks = ({ orphaned, missingFor, turns, ...others }: Selector): boolean =>
      Object.entries<unknown>(others).some(([key, wanted]) => wanted !== undefined && !TOLD_BY_ENDS.has(key)) ||
      ((orphaned ?? missingFor) !== undefined && !isPresent(relocations.at(-1) ?? cwd ?? '/')) ||
      (turns?.max === undefined ? counted < (turns?.min ?? 0) : counted <= turns.max);
    return selectors.some((selector) => mayFit(selector) && asks(selector));
  };
}
