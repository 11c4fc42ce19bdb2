// `sessionctl pin`
import { protectAction } from '../../actions/safety-copy.js';
import { afterUnpacking } from '../../actions/unpack.js';
import { listOf } from '../../model/collections.js';
import type { Notice, Work } from '../../model/plan.js';
import { problemIn } from '../../model/session-files.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { planMarkers } from '../builder/markers.js';

/** Makes or renews the safety copy of each copy of a pinned session. */
export function planPinnedSafetyCopies(id: string, input: PlanInput): Work {
  const { inventory } = input;
  const { vault } = inventory;
  if (!vault.online)
    return { actions: [], notices: [notice('pinned-without-vault', { session: id, vault: vault.root })] };
  const copies = inventory.sessions.filter((session) => session.id === id && session.inProfile);
  const notices = copies.flatMap((session): Notice | [] => {
    const cause = session.unreadable ?? problemIn(session);
    return cause === undefined ? [] : notice('pinned-in-part', { session: id, cause });
  });
  const protects = copies.flatMap((session) =>
    afterUnpacking(session, inventory, (plain) =>
      listOf(protectAction(plain, { rule: PIN_RULE, reason: 'it is pinned' }, inventory)),
    ),
  );
  return { actions: buildActions([...planMarkers(protects, input, true), ...protects], inventory), notices };
}
