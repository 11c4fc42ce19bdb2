// What Claude Code's own cleanup would have removed besides sessions, and when.
import { maxBy } from '../model/collections.js';
import { type Leftover, primaryOf, type Profile, profileNamed } from '../model/inventory.js';
import type { CleanupOutlook, Draft, OldWorktree } from '../model/plan.js';
import type { Swept } from '../model/policy-file.js';
import { treeBytes } from '../model/files.js';
import { mainCopy, type Session } from '../model/session.js';
import { DAY } from '../model/units.js';
import { isPartlyHidden, type PlanInput } from '../rules/world.js';
import { NEVER_DAYS, usualDays } from './builtin-cleanup-dates.js';
import type { StayingSessions } from './copies/staying-sessions.js';

/** The sweep of a profile that is taken over. */
export interface StandIn {
  profile: string;
  olderThan: number;
  /** What a sweep rule covers in that profile. There the rule's `olderThan` replaces the period. */
  ruled: readonly Swept[];
}

export interface Takeover {
  actions: Draft[];
  outlooks: CleanupOutlook[];
  standIns: StandIn[];
}

export function standInFor({ name }: Profile, { inventory, policy }: PlanInput): StandIn {
  // One sweep serves all profiles that share their sessions, so it must wait for the longest period.
  const sharers = inventory.profiles.filter(({ primary }) => primary === name);
  const ruled = policy.rules.flatMap((rule) =>
    rule.action === 'sweep' && (rule.profile?.some((it) => primaryOf(inventory, it) === name) ?? true) ? rule.what : [],
  );
  return { profile: name, olderThan: maxBy(sharers, ({ cleanup }) => usualDays(cleanup)) * DAY, ruled };
}

/** Whether the stand-in removes such a leftover, once no session needs it and it is old enough. */
export function covers({ profile, ruled }: StandIn, leftover: Leftover): boolean {
  const kind = leftover.cache ? 'caches' : leftover.id === undefined ? undefined : 'traces';
  return leftover.governed === true && leftover.profile === profile && !ruled.some((it) => it === kind);
}

/**
 * The temp folder of a session that stays goes once every copy has been idle for the cleanup period. This gives that
 * period, or undefined until then.
 */
export function idlePeriodOf({ id, item }: Leftover, staying: StayingSessions, input: PlanInput): number | undefined {
  const { inventory, now } = input;
  const copies = item.role === 'temp' && id !== undefined ? staying.copiesOf(id) : [];
  if (copies.length === 0 || isPartlyHidden(inventory)) return undefined;
  const days = maxBy(copies, ({ profile }) => usualDays(profileNamed(inventory, profile).cleanup));
  // Opening a session changes its mtime, and not its age.
  const usedAt = (copy: Session): number =>
    copy.running ? now : Math.max(copy.lastActive, (copy.inProfile ?? mainCopy(copy)).transcript.mtimeMs);
  const isPast = (time: number): boolean => days < NEVER_DAYS && now - time > days * DAY;
  return isPast(maxBy(copies, usedAt)) && isPast(item.changedAt) ? days * DAY : undefined;
}

/** The subagents' worktrees that have been unchanged for the period, largest first. It walks every file in them. */
export function findOldWorktrees({ inventory, now }: PlanInput): OldWorktree[] {
  return (inventory.agentWorktrees?.() ?? [])
    .filter(
      ({ profile, tree, locked }) =>
        !locked && now - tree.changedAt > usualDays(profileNamed(inventory, profile).cleanup) * DAY,
    )
    .map(({ repository, tree }) => ({ path: tree.path, repository, bytes: treeBytes(tree) }))
    .sort((a, b) => b.bytes - a.bytes);
}
