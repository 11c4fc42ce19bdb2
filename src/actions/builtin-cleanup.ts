// When Claude Code's own cleanup takes a session. Plans, explanations, undo and the projection all ask here.
import { type CleanupSetting, type Inventory, type PeriodOverride, primaryOf } from '../model/inventory.js';
import type { CleanupOutlook } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { DAY } from '../model/units.js';

/** A hundred years. The client takes 0 for an error, not for "never". */
export const NEVER_DAYS = 36500;

/** The period of the built-in cleanup in days, for each profile in which it runs. */
export type Periods = ReadonlyMap<string, number>;

/** The file that decides when the profile's own says `ownDays`. A longer period in one project binds no other. */
export function overrideOf({ override }: CleanupSetting, ownDays: number | undefined): PeriodOverride | undefined {
  return override && (override.managed || override.days < (ownDays ?? Infinity)) ? override : undefined;
}

/** Undefined when the cleanup does not run. */
export function daysInForce(cleanup: CleanupSetting): number | undefined {
  return daysInForceWith(cleanup, cleanup.days);
}

/** The same, if the profile's own settings said `ownDays`. */
export function daysInForceWith(cleanup: CleanupSetting, ownDays: number | undefined): number | undefined {
  return overrideOf(cleanup, ownDays)?.days ?? ownDays;
}

/** From when a cleanup with that period takes the session. Infinity is never. */
export function cleanupTimeOf({ inProfile }: Session, days: number | undefined): number {
  return inProfile && days !== undefined && days < NEVER_DAYS ? inProfile.transcript.mtimeMs + days * DAY : Infinity;
}

/** The period once the plan has run. */
export function daysLeftBy({ days, status, setBy }: CleanupOutlook): number | undefined {
  return status === 'takes-over' && setBy === null ? NEVER_DAYS : (days ?? undefined);
}

/** Of the profiles that share the named one's sessions, the one whose cleanup comes first once the plan has run. */
export function decidingOutlook(
  primary: string,
  outlooks: readonly CleanupOutlook[],
  inventory: Inventory,
): CleanupOutlook | undefined {
  const sharers = outlooks.filter(({ profile }) => primaryOf(inventory, profile) === primary);
  return sharers.sort((a, b) => (daysLeftBy(a) ?? NEVER_DAYS) - (daysLeftBy(b) ?? NEVER_DAYS))[0];
}

/** As a plan leaves them. */
export function periodsLeft(outlooks: readonly CleanupOutlook[], inventory: Inventory): Periods {
  return shortestByStore(outlooks.map((outlook) => [primaryOf(inventory, outlook.profile), daysLeftBy(outlook)]));
}

/** As they would be had sessionctl never taken over. */
export function periodsAlone({ profiles }: Inventory): Periods {
  return shortestByStore(
    profiles.map(({ primary, cleanup }) => {
      const isTakenOver = cleanup.days !== undefined && cleanup.days >= NEVER_DAYS;
      return [primary, daysInForceWith(cleanup, isTakenOver ? cleanup.formerDays : cleanup.days)];
    }),
  );
}

/** Profiles that share their sessions clean up each other's. */
function shortestByStore(periods: readonly (readonly [primary: string, days: number | undefined])[]): Periods {
  const shortest = new Map<string, number>();
  for (const [primary, days] of periods)
    if (days !== undefined) shortest.set(primary, Math.min(days, shortest.get(primary) ?? Infinity));
  return shortest;
}
