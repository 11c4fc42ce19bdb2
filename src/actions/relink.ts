// Filing sessions and memory under a project's new path.
import { unique } from '../model/collections.js';
import { Refusal } from '../model/errors.js';
import { type Inventory, profileNamed, type Store } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import { bytesOf, type Copy, type Session } from '../model/session.js';
import { transcriptSlotOf } from '../model/session-files.js';
import { type Step, subjectOf } from '../model/step.js';
import { recordText } from '../model/stored/records.js';
import type { Alias } from '../model/stored/saved-state.js';
import { itemsToMove, moveInto, moveSafetyCopy } from './copies/move-items.js';
import { actionOn, idleGuard } from './new-action.js';

/** Both folders are in the form of `resolveProject`, so they are equal when the old one is now a link to the new. */
export interface Route {
  from: string;
  to: string;
}

export interface Relocation {
  session: Session;
  cwd: string;
  folder: string;
  /** The new paths of projects that it was filed under earlier. */
  renamed: string[];
}

/** All copies of an id share one alias record, so they move in one action. */
export function relinkAction(
  copies: readonly [Relocation, ...Relocation[]],
  route: Route,
  inventory: Inventory,
): Draft {
  const [{ session, cwd, renamed }] = copies;
  const isRelinked = inventory.probes.treeAt(aliasPathOf(session.id, inventory)) !== undefined;
  // The transcript records only the first path. Later ones are known from the earlier alias, and must be carried over.
  const since = isRelinked ? [session.cwd ?? [], session.otherPaths ?? []].flat() : [];
  const former = unique([...since, ...renamed]);
  const moves = copies.flatMap((relocation) => moveSteps(relocation, inventory));
  return actionOn(session, {
    type: 'relink',
    reason: reasonFor(route),
    bytes: bytesOf(session),
    effect: 'moved',
    steps: [
      ...aliasSteps(
        session.id,
        { project: cwd, former, wasNamed: session.named === undefined || undefined },
        inventory,
      ),
      ...moves,
    ],
    guards: [idleGuard(session.id)],
    vacate: unique(moves.map((step) => folderOf(subjectOf(step)))),
  });
}

const aliasPathOf = (id: string, { aliasFolder }: Inventory): string => `${aliasFolder}/${id}.json`;

/** Records the project that an id belongs to, in place of any earlier record. */
export function aliasSteps(id: string, alias: Alias, inventory: Inventory): Step[] {
  const path = aliasPathOf(id, inventory);
  const earlier = inventory.probes.textAt(path);
  const text = recordText({ ...alias, former: alias.former.length > 0 ? alias.former : undefined });
  return [
    ...(earlier === undefined ? [] : [{ op: 'erase', path, text: earlier } as const]),
    { op: 'write', path, text },
  ];
}

function moveSteps({ session, folder }: Relocation, inventory: Inventory): Step[] {
  const { probes } = inventory;
  const { store, vault } = profileNamed(inventory, session.profile);
  const isTaken = (path: string): boolean => probes.treeAt(path) !== undefined;
  const steps = [
    ...moveSafetyCopy(session.inVault, vault, folder, probes),
    // A session that was resumed in the new folder may have started its side folder there.
    ...itemsToMove(session.inProfile, folder).flatMap(
      (item) => moveInto(item, store.locate(item.slot, folder), isTaken).steps,
    ),
  ];
  const refuseIfLeft = (copy: Copy | undefined, place: Store): void => {
    if (
      copy &&
      copy.folder !== folder &&
      !steps.some((step) => subjectOf(step) === (copy.pack?.file ?? copy.transcript).path)
    )
      throw new Refusal(`${place.locate(transcriptSlotOf(copy), folder)} exists already`);
  };
  refuseIfLeft(session.inProfile, store);
  refuseIfLeft(session.inVault, vault);
  return steps;
}

export function reasonFor({ from, to }: Route): string {
  return from === to ? `a link now leads to ${to}` : `${from} is now ${to}`;
}
