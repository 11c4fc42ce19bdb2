// Puts a copy of a session into a profile, and leaves that copy where it is.
import { sumBy, unique } from '../model/collections.js';
import type { Profile } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import type { Session } from '../model/session.js';
import type { SessionCopy } from '../model/session-copy.js';
import type { PlanInput } from '../rules/world.js';
import { daysInForce, expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { type Arrival, copySteps, isWanted } from './copies/arrivals.js';
import { actionOn, idleGuard } from './new-action.js';
import { displaceSteps } from './restore.js';

interface Restoring {
  copy: SessionCopy;
  target: Profile;
  folder: string;
  /** The transcript's comes first. */
  arrivals: readonly Arrival[];
  /** The target's session of that id. Its transcript makes room. */
  rival: Session | undefined;
}

export function copyRestoreAction({ copy, target, folder, arrivals, rival }: Restoring, input: PlanInput): Draft {
  const isDisplaced = arrivals[0]?.fate === 'diverged' && rival !== undefined;
  const settled = arrivals.map((it, at): Arrival =>
    at === 0 && isDisplaced ? { ...it, existing: undefined, fate: 'new' } : it,
  );
  const files = settled.filter(isWanted).map(({ file }) => file);
  const paths = unique(arrivals.map(({ item }) => target.store.locate(item.slot, folder)));
  // Beside a stub, the vault has other work, which stays there.
  const displaced = rival?.standing === 'present' ? rival : rival && { ...rival, inVault: undefined };
  return actionOn(
    { ...copy.session(), profile: target.name },
    {
      type: 'restore',
      reason: `from ${originOf(copy, target)}`,
      bytes: sumBy(files, ({ size }) => size),
      effect: 'copied',
      steps: [
        ...(isDisplaced ? displaceSteps(displaced) : []),
        ...copySteps(settled, input.inventory.probes, false),
        ...(expiresSoon(files, daysInForce(target.cleanup), input.now) ? touchSteps(paths) : []),
      ],
      guards: [idleGuard(copy.id)],
      holds: [copy.id],
    },
  );
}

function originOf({ place, profile }: SessionCopy, target: Profile): string {
  if (place === 'conflict') return 'a conflict copy';
  return place === 'trash' || profile === target.name ? `the ${place}` : profile;
}
