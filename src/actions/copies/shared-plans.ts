// Sessions can share a plan, and a step never overwrites. So of several copies to one place, only the first is made.
import { isPlanPath } from '../../inventory/claude/slots.js';
import { unique } from '../../model/collections.js';
import type { Action } from '../../model/plan.js';
import { destinationOf, subjectOf, takesAway } from '../../model/step.js';

/** Drops the repeated copy from each later action, which then needs the first. Returns the actions that still have steps. */
export function copyingPlansOnce(actions: readonly Action[]): Action[] {
  const writers = new Map<string, Action>();
  const emptied = new Set<Action>();
  for (const action of actions) {
    const plans = action.steps.flatMap((step) => (step.op === 'copy' && isPlanPath(step.to) ? step.to : []));
    const repeated = plans.filter((path) => writers.has(path));
    for (const path of plans) if (!writers.has(path)) writers.set(path, action);
    if (repeated.length === 0) continue;
    action.steps = action.steps.filter(
      (step) => !repeated.includes(destinationOf(step) ?? (takesAway(step) ? subjectOf(step) : '')),
    );
    action.needs = unique([...action.needs, ...repeated.flatMap((path) => writers.get(path) ?? [])]);
    if (action.steps.length === 0) emptied.add(action);
  }
  if (emptied.size === 0) return [...actions];
  const inPlaceOf = (needed: Action): Action[] => (emptied.has(needed) ? needed.needs.flatMap(inPlaceOf) : [needed]);
  for (const action of actions) action.needs = action.needs.flatMap(inPlaceOf);
  return actions.filter((action) => !emptied.has(action));
}
