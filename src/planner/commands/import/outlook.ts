// What becomes of the imported sessions. The next thing that people do is wipe the old machine.
import { daysInForce, NEVER_DAYS } from '../../../actions/builtin-cleanup-dates.js';
import { projectedCopy } from '../../../actions/copies/transfer.js';
import { type Arriving, importTransfer } from '../../../actions/import.js';
import { protectAction } from '../../../actions/safety-copy.js';
import { withoutWorktree } from '../../../agents/names.js';
import { HABITS } from '../../../model/agents.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Draft, Notice } from '../../../model/plan.js';
import type { Shipment } from '../../../model/portable.js';
import { mainCopy, type Session, sessionKey } from '../../../model/session.js';
import { PIN_RULE } from '../../../model/stored/pins.js';
import { notice } from '../../../report/notices/index.js';
import type { PlanInput } from '../../../rules/world.js';
import { decide } from '../../plan.js';

/** A pin holds against the client's own cleanup from the start, as after `pin`. */
export function pinnedSafetyCopies(
  added: readonly Arriving[],
  imports: readonly Draft[],
  { pins }: Shipment,
  { inventory }: PlanInput,
): Draft[] {
  const arriving = added
    .filter(({ portable }) => pins.has(portable.copy.id) && !portable.isArchived)
    .map((it) => ({ ...projectedCopy(importTransfer(it, undefined, inventory), inventory, undefined), borrows: [] }));
  // These were copied by hand, or an earlier import was stopped before it got to their safety copies.
  const changing = new Set(imports.map(({ session }) => session?.id));
  const earlier = inventory.sessions.filter(({ id, inVault }) => !inVault && pins.has(id) && !changing.has(id));
  return (inventory.vault.online ? [...arriving, ...earlier] : []).flatMap((session) =>
    HABITS[session.agent].deletesByItself
      ? (protectAction(session, { rule: PIN_RULE, reason: 'it is pinned' }, inventory) ?? [])
      : [],
  );
}

export function outlookNotices(added: readonly Arriving[], shipment: Shipment, input: PlanInput): Notice[] {
  const inProfiles = unique(added.flatMap(({ portable, target }) => (portable.isArchived ? [] : target)));
  return [
    ...(input.policy.rules.some(({ action }) => action === 'prune') ? pruneNotices(added, shipment, input) : []),
    ...inProfiles.flatMap(({ name: profile, cleanup }) => {
      const days = daysInForce(cleanup) ?? NEVER_DAYS;
      return days < NEVER_DAYS
        ? notice('imported-into-cleanup', { profile, days, hasPolicy: input.policy.file !== undefined })
        : [];
    }),
  ];
}

function pruneNotices(added: readonly Arriving[], shipment: Shipment, input: PlanInput): Notice[] {
  const { policy, inventory, now } = input;
  const sessions = added.map((arriving) => asImported(arriving, input));
  const keys = new Set(sessions.map(({ key }) => key));
  const pins = inventory.pins && { ...inventory.pins, ids: new Set([...inventory.pins.ids, ...shipment.pins]) };
  const time = now + policy.safety.trashFor;
  const decisions = decide(policy, { ...inventory, pins, sessions: [...inventory.sessions, ...sessions] }, time);
  const pruned = decisions.filter(({ session, verdict }) => verdict === 'prune' && keys.has(session.key));
  return [...groupBy(pruned, ({ rule }) => rule ?? '')].map(([rule, group]) =>
    notice('imported-then-pruned', { rule, ids: group.map(({ session }) => session.id), time }),
  );
}

/** Only to be judged: its files are still the source's. */
function asImported(
  { portable, target, cwd, renamed, folder }: Arriving,
  { inventory: { probes } }: PlanInput,
): Session {
  const session = portable.copy.session();
  const copy = { ...mainCopy(session), folder };
  const isAsBefore = cwd === undefined || cwd === session.cwd;
  return {
    ...session,
    key: sessionKey(target.name, folder, session.id),
    profile: target.name,
    standing: portable.isArchived ? 'archived' : 'present',
    inProfile: portable.isArchived ? undefined : copy,
    inVault: portable.isArchived ? copy : undefined,
    cwd,
    project: isAsBefore ? session.project : probes.resolveProject(withoutWorktree(cwd)),
    otherPaths: [...(session.otherPaths ?? []), ...renamed],
    directory: 'unknown',
    missingSince: undefined,
    running: false,
    restoredAt: undefined,
  };
}
