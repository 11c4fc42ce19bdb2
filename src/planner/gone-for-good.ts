// Completes the deletions for good of a rule, of `clear` and of `prune`: their leftovers go too, and what stays is named.
import { StayingSessions } from '../actions/copies/staying-sessions.js';
import { LeftoverEraser } from '../actions/erase-leftovers.js';
import { idsSomewhere, pastesInUse, promptsIn } from '../actions/forget-prompts.js';
import { lenderOf } from '../agents/names.js';
import { groupBy, once, unique } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import type { Inventory } from '../model/inventory.js';
import type { Action, Work } from '../model/plan.js';
import { mainCopy, type Session } from '../model/session.js';
import type { PlanInput } from '../rules/world.js';
import { type ClearedProject, earlierTracesOf, eraseEarlierTraces } from './cleared-project.js';
import { type TrashedSession, trashedSessions } from './commands/trashed-sessions.js';
import { whatStays } from './what-stays/index.js';

export interface Deletions {
  /** In the order of their actions, which gain steps here. */
  deleted: readonly { session: Session; action: Action }[];
  staying: readonly Session[];
  /** What a `person` picked goes from the trash whatever it holds. A `rule` leaves the trash alone while a copy stays. */
  chosenBy: 'person' | 'criteria' | 'rule';
  /** The paths that the plan removes. This adds to them. */
  taken: Set<string>;
  project?: ClearedProject;
}

/** Returns the one further action that a cleared project needs, and the notices. */
export function completeDeletions(deletions: Deletions, input: PlanInput): Work {
  const { deleted, chosenBy, taken, project } = deletions;
  if (deleted.length === 0 && !project) return { actions: [], notices: [] };
  const { inventory } = input;
  const staying = new StayingSessions(deletions.staying);
  const byId = groupBy(deleted, ({ session }) => session.id);
  const sessions = deleted.map(({ session }) => session);
  const otherWork = chosenBy === 'person' ? [] : trashedWithOtherWork(sessions, taken, inventory);
  const [sparedIds, sparedEntries] = [
    new Set(otherWork.map(({ id }) => id)),
    new Set(otherWork.map(({ entry }) => entry.folder)),
  ];
  const gone = new Set([...byId.keys()].filter((id) => !staying.has(id) && !sparedIds.has(id)));

  const all = promptsIn(inventory);
  const own = all.filter(({ id }) => gone.has(id ?? ''));
  const earlier =
    project && earlierTracesOf(project, { prompts: all, deleted: sessions, staying: deletions.staying }, inventory);
  const going = [...own, ...(earlier?.prompts ?? [])];
  const inUse = pastesInUse(all, going);
  const promptsById = groupBy(own, ({ id }) => id);

  const eraser = new LeftoverEraser(inventory, staying, taken);
  const somewhere = once(() => idsSomewhere(inventory));
  for (const [id, copies] of byId) {
    const actions = copies.map(({ action }) => action);
    const last = actions.pop() ?? copies[0].action;
    const before = last.steps.length;
    if (chosenBy !== 'rule' || !staying.has(id)) eraser.eraseTrashEntries(last, id, sparedEntries);
    if (gone.has(id)) {
      eraser.eraseNamedFiles(last, id, unique(copies.flatMap(({ session }) => session.slugs ?? [])));
      const pointers = copies.flatMap(({ session }) => session.borrows);
      eraser.eraseBorrowed(
        last,
        pointers.filter((pointer) => !somewhere().has(lenderOf(pointer))),
      );
      eraser.erasePrompts(last, promptsById.get(id) ?? [], inUse);
    }
    if (last.steps.length > before) last.needs = unique([...last.needs, ...actions]);
  }
  const needs = deleted.map(({ action }) => action);
  const actions = earlier ? [eraseEarlierTraces(earlier, needs, inUse, eraser)] : [];
  eraser.unlistErasedPlans();
  const prompts = { all, going, inUse };
  const aftermath = { ...deletions, deleted: sessions, gone, otherWork, prompts, cleared: earlier };
  return { actions: actions.filter(({ steps }) => steps.length > 0), notices: whatStays(aftermath, input) };
}

/** Nobody picked such a copy, and no criterion was tested on it. */
function trashedWithOtherWork(
  going: readonly Session[],
  taken: ReadonlySet<string>,
  inventory: Inventory,
): TrashedSession[] {
  const byId = groupBy(going, ({ id }) => id);
  return trashedSessions(inventory).filter(
    ({ id, transcript, entry }) =>
      !taken.has(entry.folder) &&
      byId.get(id)?.every((it) => !containsAll(inventory.probes.compare(mainCopy(it).transcript, transcript))),
  );
}
