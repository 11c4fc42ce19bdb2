// When Claude Code's own cleanup takes a session. No other file works that out.
import { unique } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import {
  type CleanupSetting,
  type Inventory,
  type PeriodOverride,
  primaryOf,
  type Profile,
  profileNamed,
} from '../model/inventory.js';
import type { CleanupOutlook } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import type { Session } from '../model/session.js';
import type { Step } from '../model/step.js';
import { DAY, WEEK } from '../model/units.js';

/** A hundred years. The client takes 0 for an error, not for "never". */
export const NEVER_DAYS = 36500;

/** The period of the built-in cleanup in days, for each profile in which it runs. */
export type Periods = ReadonlyMap<string, number>;

/**
 * The setting that replaces a profile's `ownDays`: a managed one that surely applies, or any other with a shorter
 * period.
 */
export function overrideOf({ override }: CleanupSetting, ownDays: number | undefined): PeriodOverride | undefined {
  const isCertain = override?.managed && !override.mayNotApply;
  return override && (isCertain || override.days < (ownDays ?? Infinity)) ? override : undefined;
}

/** Undefined when the cleanup does not run. */
export function daysInForce(cleanup: CleanupSetting): number | undefined {
  return daysInForceWith(cleanup, cleanup.days);
}

/** The same, if the profile's own settings said `ownDays`. */
export function daysInForceWith(cleanup: CleanupSetting, ownDays: number | undefined): number | undefined {
  return overrideOf(cleanup, ownDays)?.days ?? ownDays;
}

/** From when a cleanup with that period takes a file with that mtime. Infinity is never. */
export function cleanupTime(mtimeMs: number, days: number | undefined): number {
  return days !== undefined && days < NEVER_DAYS ? mtimeMs + days * DAY : Infinity;
}

/** The cleanup judges a session by its transcript. */
export function cleanupTimeOf(session: Session, days: number | undefined, inventory: Inventory): number {
  const mtimeMs = session.inProfile?.transcript.mtimeMs ?? Infinity;
  const desktopTime = hasDesktopPeriod(session, inventory)
    ? cleanupTime(mtimeMs, profileNamed(inventory, session.profile).cleanup.desktopDays)
    : -Infinity;
  return Math.max(cleanupTime(mtimeMs, days), desktopTime);
}

/** The desktop app's sessions also wait for a period of their own, which is endless unless it is set. A managed period ends that. */
export function hasDesktopPeriod({ origin, remote, profile }: Session, inventory: Inventory): boolean {
  return origin === 'desktop' && !remote && !profileNamed(inventory, profile).cleanup.override?.managed;
}

/** The period that the profile's owner or their organisation has chosen, whatever sessionctl and projects have set since. */
export function usualDays({ days = NEVER_DAYS, formerDays = days, override }: CleanupSetting): number {
  return Math.max(
    days < NEVER_DAYS ? days : formerDays,
    override?.longestDays ?? (override?.managed ? override.days : 0),
  );
}

/** Whether the cleanup would take one of the files within a week. */
export function expiresSoon(files: readonly FileInfo[], days: number | undefined, now: number): boolean {
  return files.some(({ mtimeMs }) => cleanupTime(mtimeMs, days) < now + WEEK);
}

/** Fresh mtimes put the cleanup off by a whole period. */
export function touchSteps(paths: Iterable<string>): Step[] {
  return unique(paths).map((path) => ({ op: 'touch', path }));
}

/** The period that a backup profile has once this run has done what it can about it. */
export function cleanupDaysOfBackup({ cleanup }: Profile, policy: Policy): number | undefined {
  const isTakenOver = policy.builtinCleanup === 'take-over' && cleanup.obstacle === undefined;
  return daysInForceWith(cleanup, isTakenOver ? undefined : cleanup.days);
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

/** The periods once the plan has run. */
export function periodsLeft(outlooks: readonly CleanupOutlook[], inventory: Inventory): Periods {
  return shortestByStore(outlooks.map((outlook) => [primaryOf(inventory, outlook.profile), daysLeftBy(outlook)]));
}

/** The periods as they would be had sessionctl never taken over. */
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
