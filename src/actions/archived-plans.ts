// An archive only copies a plan that another session has too. When all of them leave in one run, the last takes it.
import { isPlanSlot } from '../agents/names.js';
import { groupBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { plannedStamp } from '../model/session-files.js';
import { subjectOf, takesAway } from '../model/step.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { removalStep } from './prune.js';

export interface Leaving {
  session: Session;
  action: Action;
}

/** Changes the last action of each such plan, which then waits for the others. */
export function takeAbandonedPlans(leaving: readonly Leaving[], staying: StayingSessions): void {
  const claims = leaving.flatMap(({ session, action }) =>
    (session.inProfile?.items ?? []).filter(({ slot }) => isPlanSlot(slot)).map((item) => ({ session, action, item })),
  );
  for (const [path, sharers] of groupBy(claims, ({ item }) => item.path)) {
    const actions = sharers.map(({ action }) => action);
    const last = sharers.at(-1);
    if (!last || actions.some(({ steps }) => steps.filter(takesAway).some((step) => subjectOf(step) === path)))
      continue;
    const planners = last.session.slugs?.flatMap((slug) => staying.planning(slug)) ?? [];
    if (planners.some(({ inProfile }) => inProfile?.items.some((item) => item.path === path))) continue;
    const { steps } = last.action;
    const copy = steps.find((step) => step.op === 'copy' && step.from === path);
    if (copy?.op === 'copy')
      steps[steps.indexOf(copy)] = { op: 'move', from: path, to: copy.to, stamp: plannedStamp(last.item) };
    else steps.push(removalStep(last.item, false));
    last.action.needs.push(...actions.slice(0, -1));
  }
}
