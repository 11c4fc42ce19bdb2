// Sessions can share a plan, and a step never overwrites. So of several copies to one place, only the first is made.
import { isPlanPath, planName, planSlot } from '../../agents/claude/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Action } from '../../model/plan.js';
import { itemOf, type Session } from '../../model/session.js';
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

/** A plan that a copy brings into a profile also belongs to the sessions there that record its slug and had lost it. */
export function sharingArrivedPlans(sessions: Iterable<Session>): { session: Session; bringers: Session[] }[] {
  const planners = [...sessions].flatMap((session) =>
    session.standing === 'present' ? (session.slugs ?? []).map((slug) => ({ slug, session })) : [],
  );
  return [...groupBy(planners, ({ slug, session }) => `${session.profile}/${slug}`).values()].flatMap((group) => {
    const name = planName(group[0].slug);
    const arrived = group.flatMap(({ session }) => {
      const item = session.inProfile?.items.find(({ slot }) => slot === planSlot(session.id, name));
      return item?.files[0]?.plannedFrom ? { session, item } : [];
    });
    const bringers = arrived.map(({ session }) => session);
    return group.flatMap(({ session }) => {
      const [{ inProfile }, slot] = [session, planSlot(session.id, name)];
      if (!arrived[0] || !inProfile || inProfile.items.some((item) => item.slot === slot)) return [];
      const items = [...inProfile.items, itemOf(arrived[0].item, slot, arrived[0].item.role)];
      return { session: { ...session, inProfile: { ...inProfile, items } }, bringers };
    });
  });
}
