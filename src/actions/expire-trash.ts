import type { Inventory } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft, Notice } from '../model/plan.js';
import { expiryOf, stayOf, type TrashEntry } from '../model/stored/trash.js';
import { formatDuration } from '../model/units.js';
import { notice } from '../report/notices/index.js';
import { heldFromDeletion, type Kin, kinshipEverywhere } from '../rules/forks.js';
import type { PlanInput } from '../rules/world.js';
import { newAction } from './new-action.js';

/** After the clock has leapt a year or more, nothing goes for good until the trash's time has really passed. */
export function isClockInDoubt({ inventory: { clockJumpedAt }, policy, now }: PlanInput): boolean {
  return clockJumpedAt !== undefined && now - clockJumpedAt <= policy.safety.trashFor;
}

export function clockNotices(input: PlanInput): Notice[] {
  return isClockInDoubt(input) ? [notice('clock-leapt')] : [];
}

/** `retained` are the folders of entries that stay. */
export function planExpiry(input: PlanInput, retained: ReadonlySet<string> = new Set()): Draft[] {
  if (isClockInDoubt(input)) return [];
  const { inventory, policy, now } = input;
  const { safety } = policy;
  const expired = inventory.trash
    .entries(now - safety.trashFor)
    .filter((entry) => expiryOf(entry, safety) < now && !retained.has(entry.folder));
  return withoutNeededBases(expired, inventory).map((entry) =>
    emptyingOf(entry, `in the trash for ${formatDuration(stayOf(entry, safety))}`),
  );
}

/** The entries that can go for good. That of a base stays while a fork of it is anywhere else. */
export function withoutNeededBases(entries: readonly TrashEntry[], inventory: Inventory): TrashEntry[] {
  const kinship = kinshipEverywhere(inventory);
  const leaving = new Set<Kin | null>(entries.map(({ session }) => session));
  const isNeeded = (base: Kin): boolean =>
    heldFromDeletion(
      base,
      kinship.forksOf(base).filter((fork) => !leaving.has(fork)),
      inventory,
    ) !== undefined && !inventory.sessions.some(({ id, profile }) => id === base.id && profile === base.profile);
  const free = entries.filter(({ session }) => !session?.parts || !isNeeded(session));
  return free.length < entries.length ? withoutNeededBases(free, inventory) : free;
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
