// The same planner at another time, or under another policy.
import type { Inventory } from '../../model/inventory.js';
import type { Decision, Verdict, VerdictChange } from '../../model/plan.js';
import { newestFirst } from '../../model/session.js';

/** The inventory with no client running, for a plan of another day. */
export function atRest(inventory: Inventory): Inventory {
  const sessions = inventory.sessions.map((session) => (session.running ? { ...session, running: false } : session));
  return { ...inventory, sessions, runningIds: new Set() };
}

const ORDER: readonly VerdictChange['kind'][] = ['lost-protection', 'removed', 'changed', 'spared', 'protected'];
const removes = (verdict: Verdict): boolean => verdict === 'prune' || verdict === 'archive' || verdict === 'handoff';

export function compareDecisions(old: readonly Decision[], current: readonly Decision[]): VerdictChange[] {
  const earlier = new Map(old.map((decision) => [decision.session.key, decision]));
  const changes = current.flatMap((after): VerdictChange[] => {
    const before = earlier.get(after.session.key);
    return before && before.verdict !== after.verdict
      ? [{ before, after, kind: kindOf(before.verdict, after.verdict) }]
      : [];
  });
  const rank = ({ kind, after }: VerdictChange): number => 2 * ORDER.indexOf(kind) + Number(!removes(after.verdict));
  return changes.sort((a, b) => rank(a) - rank(b) || newestFirst(a.after.session, b.after.session));
}

function kindOf(before: Verdict, after: Verdict): VerdictChange['kind'] {
  if (after === 'retain' || after === 'held') return 'protected';
  if (before === 'retain' || before === 'held') return 'lost-protection';
  if (before === 'keep' || after === 'prune') return 'removed';
  return after === 'keep' ? 'spared' : 'changed';
}
