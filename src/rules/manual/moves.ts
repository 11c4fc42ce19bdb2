import type { Tree } from '../../model/files.js';
import type { MoveStep } from '../../model/step.js';
import { plannedStamp } from '../files.js';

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
