// Sessions can share a plan file, and a step never overwrites. So of several copies to one place, only the first is made.
import { slugOfPlan } from '../../agents/names.js';
import type { Draft } from '../../model/plan.js';
import { destinationOf, subjectOf, takesAway } from '../../model/step.js';

/** A later draft awaits that copy instead of making it, and is left out if it has nothing else to do. */
export function copyingPlansOnce(drafts: readonly Draft[]): Draft[] {
  const copied = new Set<string>();
  return drafts.flatMap((draft) => {
    const plans = draft.steps.flatMap((step) =>
      step.op === 'copy' && slugOfPlan(step.to) !== undefined ? step.to : [],
    );
    const repeated = plans.filter((path) => copied.has(path));
    for (const path of plans) copied.add(path);
    if (repeated.length === 0) return draft;
    const steps = draft.steps.filter(
      (step) => !repeated.includes(destinationOf(step) ?? (takesAway(step) ? subjectOf(step) : '')),
    );
    return steps.length === 0 ? [] : { ...draft, steps, awaits: [...(draft.awaits ?? []), ...repeated] };
  });
}
