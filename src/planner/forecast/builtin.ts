// What Claude Code's own cleanup takes as time passes.
import { cleanupTimeOf, type Periods } from '../../actions/builtin-cleanup.js';
import { sumBy } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import type { Leftover } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import { DAY } from '../../model/units.js';

/** Caches and traces are taken to be made as fast as they go, so what is not due today stays at that size. */
export function leftoverBytes(leftovers: readonly Leftover[], periods: Periods, now: number): number {
  const isDue = ({ profile, item }: Leftover): boolean =>
    item.role !== 'retired' && now - item.changedAt > (periods.get(profile) ?? Infinity) * DAY;
  return sumBy(leftovers, (leftover) => (isDue(leftover) ? 0 : treeBytes(leftover.item)));
}

export function isCleanedUp(session: Session, periods: Periods, time: number): boolean {
  return session.standing === 'present' && cleanupTimeOf(session, periods.get(session.profile)) < time;
}
