// Which lines of the prompt histories go, and which pastes go with them.
import { groupBy, maxBy, unique } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { ForgetStep } from '../model/step.js';
import type { HistoryLine, PromptHistory } from '../model/text-probes.js';
import { StayingSessions } from './copies/staying-sessions.js';
import { findLeftoverConversations } from './sweep.js';

export interface Prompt extends HistoryLine {
  history: PromptHistory;
}

export function promptsIn({ texts }: Inventory): Prompt[] {
  return texts?.histories().flatMap((history) => history.lines.map((line) => ({ ...line, history }))) ?? [];
}

/** The pastes that a prompt which stays points to. Equal text is stored once, whoever pasted it. */
export function pastesInUse(all: readonly Prompt[], going: readonly Prompt[]): Set<string> {
  const gone = new Set(going);
  return new Set(all.flatMap((prompt) => (gone.has(prompt) ? [] : prompt.pastes)));
}

/** A step for each history that has some of the prompts and can be edited. */
export function forgetSteps(prompts: readonly Prompt[]): ForgetStep[] {
  return [...groupBy(prompts, ({ history }) => history)].flatMap(
    ([{ agent, path, obstacle }, lines]): ForgetStep | [] => {
      if (obstacle !== undefined) return [];
      const newest = maxBy(lines, ({ time }) => time);
      return {
        op: 'forget',
        ...(agent && { agent }),
        path,
        ids: unique(lines.flatMap(({ id }) => id ?? [])),
        projects: unique(lines.flatMap(({ id, project }) => (id === undefined ? project : []))),
        until: Number.isFinite(newest) ? newest : undefined,
      };
    },
  );
}

/** The ids that are open, or of which a profile, the vault or the trash has a conversation. `expiring` are trash entries. */
export function idsSomewhere(inventory: Inventory, expiring: ReadonlySet<string> = new Set()): Set<string> {
  const { sessions, runningIds, trash } = inventory;
  return new Set([
    ...runningIds,
    ...sessions.map(({ id }) => id),
    ...findLeftoverConversations(inventory, new StayingSessions(sessions)).flatMap(({ id }) => id ?? []),
    ...trash.entries().flatMap(({ session, folder }) => (session && !expiring.has(folder) ? session.id : [])),
  ]);
}
