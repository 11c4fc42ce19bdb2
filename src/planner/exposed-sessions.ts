import { cleanupTimeOf } from '../actions/builtin-cleanup-dates.js';
import { type Inventory, primaryOf } from '../model/inventory.js';
import type { CleanupOutlook, Plan } from '../model/plan.js';
import type { Session } from '../model/session.js';

/** When a profile's own cleanup takes each session, if no run comes first. One that is due to be pruned is no loss. */
export function exposedTo(
  { profile, days }: Pick<CleanupOutlook, 'profile' | 'days'>,
  { decisions }: Plan,
  inventory: Inventory,
): { session: Session; time: number }[] {
  const primary = primaryOf(inventory, profile);
  return decisions.flatMap(({ session, verdict }) =>
    session.profile === primary && verdict !== 'prune'
      ? { session, time: cleanupTimeOf(session, days ?? undefined, inventory) }
      : [],
  );
}
