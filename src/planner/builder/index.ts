// Turns drafts into actions. It alone says what an action needs, and it goes by the paths that the drafts touch.
import { compact, unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import type { Action, Draft } from '../../model/plan.js';
import { emptiedProjects } from './empty-projects.js';
import { touchingSafetyCopies } from './linked-touches.js';
import { markedStores, withPresenceGuards } from './markers.js';
import { needsByPath } from './needs.js';
import { copyingPlansOnce } from './plans-once.js';
import { readingFromUnpacked } from './unpacked-sources.js';

/** The drafts are in the order in which they are to run. To join plans, build their actions again as one list. */
export function buildActions(planned: readonly Draft[], inventory: Inventory): Action[] {
  const drafts = readingFromUnpacked(copyingPlansOnce(planned)).map((draft) => touchingSafetyCopies(draft, inventory));
  const byPath = needsByPath(drafts);
  const emptied = emptiedProjects(drafts, inventory);
  const storesWrittenBy = markedStores(drafts, inventory);
  const actions: Action[] = [];
  for (const [at, draft] of drafts.entries()) {
    const stores = storesWrittenBy(draft);
    const earlier = unique([...stores.flatMap(({ markedAt }) => markedAt), ...(byPath.get(at) ?? [])]);
    const needs = compact(earlier.sort((a, b) => a - b).flatMap((position) => actions[position] ?? []));
    const guards = withPresenceGuards(draft.guards, stores);
    actions.push({ ...draft, guards, needs, empties: emptied.get(draft) });
  }
  return actions;
}
