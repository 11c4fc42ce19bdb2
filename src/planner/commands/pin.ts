// `sessionctl pin`
import { protectAction } from '../../actions/safety-copy.js';
import { afterUnpacking } from '../../actions/unpack.js';
import { listOf } from '../../model/collections.js';
import type { Notice, Work } from '../../model/plan.js';
import { problemIn } from '../../model/session-files.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import type { PlanInput } from '../../rules/world.js';
import { planMarkers } from '../markers-first.js';

/** Makes or renews the safety copy of each copy of a pinned session. */
export function planPinnedSafetyCopies(id: string, input: PlanInput): Work {
  const { inventory } = input;
  const { vault } = inventory;
  if (!vault.online) {
    const message = `The vault (${vault.root}) is offline. The pin holds, and the first "sessionctl apply" that finds the vault makes the safety copy.`;
    return { actions: [], notices: [{ kind: 'offline', session: id, message }] };
  }
  const copies = inventory.sessions.filter((session) => session.id === id && session.inProfile);
  const notices = copies.flatMap((session): Notice | [] => {
    const problem = session.unreadable ?? problemIn(session);
    if (problem === undefined) return [];
    const message = `The vault may lack a part of it: ${problem}. The pin holds, and each "sessionctl apply" tries again.`;
    return { kind: 'not-copied', session: id, message };
  });
  const protects = copies.flatMap((session) =>
    afterUnpacking(session, inventory, (plain) =>
      listOf(protectAction(plain, { rule: PIN_RULE, reason: 'it is pinned' }, inventory)),
    ),
  );
  return { actions: [...planMarkers(protects, input, true), ...protects], notices };
}
