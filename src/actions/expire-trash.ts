import { folderOf } from '../model/paths.js';
import type { Draft, Notice } from '../model/plan.js';
import { expiryOf, stayOf, type TrashEntry } from '../model/stored/trash.js';
import { formatDuration } from '../model/units.js';
import { notice } from '../report/notices/index.js';
import type { PlanInput } from '../rules/world.js';
import { newAction } from './new-action.js';

/** After the clock has leapt a year or more, nothing goes for good until the trash's time has really passed. */
export function isClockInDoubt({ inventory: { clockJumpedAt }, policy, now }: PlanInput): boolean {
  return clockJumpedAt !== undefined && now - clockJumpedAt <= policy.safety.trashFor;
}

export function clockNotices(input: PlanInput): Notice[] {
  return isClockInDoubt(input) ? [notice('clock-leapt')] : [];
}

export function planExpiry(input: PlanInput): Draft[] {
  if (isClockInDoubt(input)) return [];
  const { inventory, policy, now } = input;
  const { safety } = policy;
  const expired = inventory.trash.entries(now - safety.trashFor).filter((entry) => expiryOf(entry, safety) < now);
  return expired.map((entry) => emptyingOf(entry, `in the trash for ${formatDuration(stayOf(entry, safety))}`));
}

export function emptyingOf(entry: TrashEntry, reason: string): Draft {
  return newAction({
    type: 'expire',
    reason,
    session: entry.session ?? undefined,
    bytes: entry.bytes,
    effect: 'freed',
    steps: [{ op: 'erase', path: entry.folder }],
    vacate: [folderOf(entry.folder)],
  });
}
