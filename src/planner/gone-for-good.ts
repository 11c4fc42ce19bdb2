// Completes the deletions for good of a rule, of `clear` and of `prune`: their leftovers go too, and what stays is named.
import { StayingSessions } from '../actions/copies/staying-sessions.js';
import { type Erasure, LeftoverEraser, newErasure } from '../actions/erase-leftovers.js';
import { idsSomewhere, pastesInUse, promptsIn } from '../actions/forget-prompts.js';
import { changesOf, removedBy } from '../actions/new-action.js';
import { lenderOf } from '../agents/names.js';
import { groupBy, once, unique } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import type { Inventory } from '../model/inventory.js';
import type { Draft, DraftWork } from '../model/plan.js';
import type { TrashedSession } from '../model/session-copy.js';
import { mainCopy, type Session } from '../model/session.js';
import type { PlanInput } from '../rules/world.js';
import { type ClearedProject, earlierTracesAction, earlierTracesOf } from './cleared-project.js';
import { trashedSessions } from './commands/trashed-sessions.js';
import type { Leaving } from './packing-rules.js';
import { withRecordsForgotten } from './thread-records.js';
import { whatStays } from './what-stays/index.js';

export interface Deletions {
  /** The run's removals, in order. Those with the effect `freed` are the deletions for good. */
  leaving: readonly Leaving[];
  staying: readonly Session[];
  /**
   * This decides which copies in the trash go too. For a `person`, all do. For `criteria`, those that the deleted
   * session contains. For a `rule` the same, but only once no copy stays outside the trash.
   */
  chosenBy: 'person' | 'criteria' | 'rule';
  /** The run's expiries of trash entries. */
  expiries?: readonly Draft[];
  project?: ClearedProject;
}

/** Gives a draft for each of `leaving`, and then the one that a cleared project may need. */
export function completeDeletions(deletions: Deletions, input: PlanInput): DraftWork {
  const { leaving, chosenBy, expiries = [], project } = deletions;
  const removals = leaving.map(({ draft }) => draft);
  const deleted = leaving.filter(({ draft }) => draft.effect === 'freed');
  if (deleted.length === 0 && !project) return { drafts: removals, notices: [] };
  const { inventory } = input;
  const taken = removedBy([...expiries, ...removals]);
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
  // All that is named after an id goes with its last copy.
  const erasures = new Map<Draft, { erasure: Erasure; after: Draft[] }>();
  for (const [id, copies] of byId) {
    const erasure = newErasure();
    if (chosenBy !== 'rule' || !staying.has(id)) eraser.eraseTrashEntries(erasure, id, sparedEntries);
    if (gone.has(id)) {
      eraser.eraseNamedFiles(erasure, id, unique(copies.flatMap(({ session }) => session.slugs ?? [])));
      const pointers = copies.flatMap(({ session }) => session.borrows);
      eraser.eraseBorrowed(
        erasure,
        pointers.filter((pointer) => !somewhere().has(lenderOf(pointer))),
      );
      eraser.erasePrompts(erasure, promptsById.get(id) ?? [], inUse);
    }
    const [last, ...after] = copies.map(({ draft }) => draft).reverse();
    if (last && erasure.steps.length > 0) erasures.set(last, { erasure, after });
  }
  const ofProject = newErasure();
  for (const id of earlier?.ids ?? []) eraser.eraseNamedFiles(ofProject, id, []);
  eraser.erasePrompts(ofProject, earlier?.prompts ?? [], inUse);
  eraser.unlistErasedPlans();

  const erased = removals.map((draft) => withErasure(draft, erasures.get(draft)));
  const trashed = leaving.flatMap(({ draft, session }) => (draft.effect === 'freed' ? [] : session));
  const { drafts: whole, notices } = withRecordsForgotten(
    erased,
    { sessions: [...deletions.staying, ...trashed], earlier: expiries },
    inventory,
  );
  const drafts =
    earlier && ofProject.steps.length > 0 ? [...whole, earlierTracesAction(earlier, ofProject, whole)] : whole;
  const aftermath = {
    deleted: sessions,
    staying: deletions.staying,
    gone,
    otherWork,
    prompts: { all, going, inUse },
    taken: removedBy([...expiries, ...drafts]),
    cleared: earlier,
  };
  return { drafts, notices: [...notices, ...whatStays(aftermath, input)] };
}

/** One action, so that no crash can part a session from its leftovers. */
function withErasure(removal: Draft, extra: { erasure: Erasure; after: Draft[] } | undefined): Draft {
  if (!extra) return removal;
  const { steps, bytes, vacate } = extra.erasure;
  return {
    ...removal,
    steps: [...removal.steps, ...steps],
    bytes: removal.bytes + bytes,
    vacate: [...(removal.vacate ?? []), ...vacate],
    awaits: [...(removal.awaits ?? []), ...changesOf(extra.after)],
  };
}

/** The copies in the trash that have work which the deleted sessions lack. They stay, since nobody chose them. */
function trashedWithOtherWork(
  going: readonly Session[],
  taken: ReadonlySet<string>,
  inventory: Inventory,
): TrashedSession[] {
  const byId = groupBy(going, ({ id }) => id);
  return trashedSessions(inventory).filter(
    ({ id, transcript, entry, parts = [] }) =>
      !taken.has(entry.folder) &&
      byId
        .get(id)
        ?.every(
          (it) =>
            parts.some((part) => !it.parts?.includes(part)) ||
            !containsAll(inventory.probes.compare(mainCopy(it).transcript, transcript)),
        ),
  );
}
