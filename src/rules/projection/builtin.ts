// What Claude Code's own cleanup takes as time passes.
import { sumBy } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import { type Inventory, type Leftover, primaryOf } from '../../model/inventory.js';
import type { CleanupOutlook } from '../../model/plan.js';
import type { Session } from '../../model/session.js';
import { DAY } from '../../model/units.js';
import { NEVER_DAYS } from '../cleanup.js';

/** The period of the built-in cleanup in days, for each profile in which it runs. */
export type Periods = ReadonlyMap<string, number>;

/** Caches and traces are taken to be made as fast as they go, so what is not due today stays at that size. */
export function leftoverBytes(leftovers: readonly Leftover[], periods: Periods, now: number): number {
  const isDue = ({ profile, item }: Leftover): boolean =>
    item.role !== 'retired' && now - item.changedAt > (periods.get(profile) ?? Infinity) * DAY;
  return sumBy(leftovers, (leftover) => (isDue(leftover) ? 0 : treeBytes(leftover.item)));
}

export function isCleanedUp({ profile, standing, inProfile }: Session, periods: Periods, time: number): boolean {
  const age = time - (inProfile?.transcript.mtimeMs ?? time);
  return standing === 'present' && age > (periods.get(profile) ?? Infinity) * DAY;
}

/** As they would be had sessionctl never taken over. */
export function periodsAlone({ profiles }: Inventory): Periods {
  return shortestByStore(
    profiles.map(({ primary, cleanup: { days, formerDays } }) => [
      primary,
      days !== undefined && days >= NEVER_DAYS ? formerDays : days,
    ]),
  );
}

/** As a plan leaves them. */
export function periodsLeft(outlooks: readonly CleanupOutlook[], inventory: Inventory): Periods {
  const running = outlooks.filter(({ status }) => status !== 'takes-over');
  return shortestByStore(running.map(({ profile, days }) => [primaryOf(inventory, profile), days ?? undefined]));
}

/** Profiles that share their sessions clean up each other's. */
function shortestByStore(periods: readonly (readonly [primary: string, days: number | undefined])[]): Periods {
  const shortest = new Map<string, number>();
  for (const [primary, days] of periods)
    if (days !== undefined) shortest.set(primary, Math.min(days, shortest.get(primary) ?? Infinity));
  return shortest;
}
