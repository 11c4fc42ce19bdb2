// A large transcript may have been read only at its ends. This tells when a rule needs what lies between them.
import { agentOfFile } from '../agents/names.js';
import type { Reading } from '../agents/reading.js';
import type { Selector } from '../model/policy.js';

export type NeedsWhole = (path: string, reading: Reading) => boolean;

export function needsWhole(selectors: readonly Selector[], isPresent: (folder: string) => boolean): NeedsWhole {
  return (path, { turns: counted, startedIn, cwd, relocations = [] }) => {
    const mayFit = ({ agent, origin }: Selector): boolean =>
      agent?.includes(agentOfFile(path)) !== false && (!startedIn || origin?.includes(startedIn) !== false);
    // At any turn, a thread can go on in another branch or folder.
    const asks = ({ branch, project, orphaned, missingFor, turns }: Selector): boolean =>
      (branch ?? project) !== undefined ||
      ((orphaned ?? missingFor) !== undefined && !isPresent(relocations.at(-1) ?? cwd ?? '/')) ||
      (turns?.max === undefined ? counted < (turns?.min ?? 0) : counted <= turns.max);
    return selectors.some((selector) => mayFit(selector) && asks(selector));
  };
}
