import { IN_PROJECT } from '../../model/slots.js';
import type { Tree } from '../../model/files.js';
import type { Probes, Store } from '../../model/inventory.js';
import { type Copy, type Item, storedItems } from '../../model/session.js';
import { placedIn, plannedStamp } from '../../model/session-files.js';
import type { MoveStep, Step } from '../../model/step.js';
import { arrivalsAt, discard } from './arrivals.js';

/** Moves a tree whole. Where its new place is taken, moves the files that have no namesake there. */
export function moveInto(
  tree: Tree,
  to: string,
  isTaken: (path: string) => boolean,
): { steps: MoveStep[]; isWhole: boolean } {
  if (!isTaken(to)) return { steps: [{ op: 'move', from: tree.path, to, stamp: plannedStamp(tree) }], isWhole: true };
  const steps = tree.files
    .map((file): MoveStep => ({
      op: 'move',
      from: file.path,
      to: to + file.path.slice(tree.path.length),
      stamp: plannedStamp({ files: [file] }),
    }))
    .filter((step) => !isTaken(step.to));
  return { steps, isWhole: steps.length === tree.files.length };
}

/** What has to move for a copy to be in another project folder. The transcript comes last. */
export function itemsToMove(copy: Copy | undefined, folder: string): Item[] {
  return copy && copy.folder !== folder
    ? storedItems(copy)
        .filter(({ slot }) => slot.startsWith(IN_PROJECT))
        .reverse()
    : [];
}

/** Moves a safety copy to another project folder. Where the session got there first, the vault may have it again. */
export function moveSafetyCopy(copy: Copy | undefined, vault: Store, folder: string, probes: Probes): Step[] {
  return itemsToMove(copy, folder).flatMap((item) => [
    ...moveInto(item, vault.locate(item.slot, folder), (path) => probes.treeAt(path) !== undefined).steps,
    ...arrivalsAt({ store: vault, folder, files: new Map() }, placedIn([item]), probes).flatMap(
      ({ file, existing, fate }) => (fate === 'contained' ? discard(file, existing, probes) : []),
    ),
  ]);
}
