// A touch reaches a safety copy through their hard link, but the executor copies where a link or a rename fails.
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Draft } from '../../model/plan.js';
import type { Step } from '../../model/step.js';

/** Names the safety copies in a draft that touches their originals, so that it ends the same either way. */
export function touchingSafetyCopies(draft: Draft, inventory: Inventory): Draft {
  const touched = new Set(draft.steps.flatMap((step) => (step.op === 'touch' ? step.path : [])));
  if (touched.size === 0 || draft.profile === undefined) return draft;
  const { store, vault } = profileNamed(inventory, draft.profile);
  const linked = draft.steps.flatMap((step) => {
    if (step.op === 'move') return step.to;
    return step.op === 'copy' && step.link ? [step.from, step.to] : [];
  });
  const untouched = linked.filter((path) => isWithin(path, vault.root) && !touched.has(path));
  if (store.device !== vault.device || untouched.length === 0) return draft;
  return { ...draft, steps: [...draft.steps, ...untouched.map((path): Step => ({ op: 'touch', path }))] };
}
