// Actions are planned from the files that a scan found in a pack, and an earlier action of the same run may unpack it.
import { unique } from '../../model/collections.js';
import { isWithin, pathInPack, rebase, splitsOf } from '../../model/paths.js';
import type { Action } from '../../model/plan.js';
import type { UnpackStep } from '../../model/step.js';

/** Lets each action read those files where they are by its turn. It then needs the action that put them there. */
export function readFromUnpacked(actions: readonly Action[]): void {
  const unpacked = new Map<string, { step: UnpackStep; by: Action }>();
  for (const action of actions) {
    const current = (path: string): string => {
      const [found] = splitsOf(path).flatMap(({ pack }) => unpacked.get(pack) ?? []);
      const tree = found?.step.trees.find(({ name }) => isWithin(path, pathInPack(found.step.path, name)));
      if (!found || !tree) return path;
      action.needs = unique([...action.needs, found.by]);
      return rebase(path, pathInPack(found.step.path, tree.name), tree.path);
    };
    if (unpacked.size > 0) {
      action.steps = action.steps.map((step) => (step.op === 'copy' ? { ...step, from: current(step.from) } : step));
      action.guards = action.guards.map((guard) =>
        guard.check === 'holds' ? { ...guard, holder: current(guard.holder), of: current(guard.of) } : guard,
      );
    }
    for (const step of action.steps) {
      if (step.op === 'unpack') unpacked.set(step.path, { step, by: action });
      if (step.op === 'pack') unpacked.delete(step.path);
    }
  }
}
