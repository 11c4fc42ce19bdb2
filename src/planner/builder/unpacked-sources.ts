// A draft names the files that the scan found in a pack, and an earlier action of the same run may unpack it.
import { isWithin, pathInPack, rebase, splitsOf } from '../../model/paths.js';
import type { Draft } from '../../model/plan.js';
import type { UnpackStep } from '../../model/step.js';

/** The drafts, each reading those files where they are when its turn comes. */
export function readingFromUnpacked(drafts: readonly Draft[]): Draft[] {
  const unpacked = new Map<string, UnpackStep>();
  const current = (path: string): string => {
    const [step] = splitsOf(path).flatMap(({ pack }) => unpacked.get(pack) ?? []);
    const tree = step?.trees.find(({ name }) => isWithin(path, pathInPack(step.path, name)));
    return step && tree ? rebase(path, pathInPack(step.path, tree.name), tree.path) : path;
  };
  const redirected = (draft: Draft): Draft => ({
    ...draft,
    steps: draft.steps.map((step) => (step.op === 'copy' ? { ...step, from: current(step.from) } : step)),
    guards: draft.guards.map((guard) =>
      guard.check === 'holds' ? { ...guard, holder: current(guard.holder), of: current(guard.of) } : guard,
    ),
  });
  return drafts.map((draft) => {
    const result = unpacked.size > 0 ? redirected(draft) : draft;
    for (const step of draft.steps) {
      if (step.op === 'unpack') unpacked.set(step.path, step);
      if (step.op === 'pack') unpacked.delete(step.path);
    }
    return result;
  });
}
