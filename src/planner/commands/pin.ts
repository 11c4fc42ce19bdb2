// `sessionctl pin`
import { projectedCopy, transferOf } from '../../actions/copies/transfer.js';
import { protectAction } from '../../actions/safety-copy.js';
import { afterUnpacking } from '../../actions/unpack.js';
import { listOf } from '../../model/collections.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Notice, Work } from '../../model/plan.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { ownFiles, problemIn } from '../../model/session-files.js';
import type { Session } from '../../model/session.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { planMarkers } from '../builder/markers.js';
import { restoreFromTrash, restoreFromVault } from './restore.js';

/** No retain rule holds a session in the trash, or one that its owner has purged, so that comes back first. */
export function planPinned(id: string, leading: SessionCopy | undefined, input: PlanInput): Work {
  const { inventory } = input;
  const { trashed, owner } = leading ?? {};
  const restore = trashed
    ? restoreFromTrash(trashed, false, input)
    : owner?.purged && restoreFromVault(owner, false, input);
  const { actions = [], notices = [] } = restore || {};
  // Where a restore is refused, what is in its way needs a safety copy all the same.
  const sessions = leading && actions.length > 0 ? sessionsAfterRestore(leading, inventory) : inventory.sessions;
  const safe = planPinnedSafetyCopies(id, { ...input, inventory: { ...inventory, sessions } });
  return { actions: buildActions([...actions, ...safe.actions], inventory), notices: [...notices, ...safe.notices] };
}

/** The restored session is among them, as it will be, unless the vault then has it already. */
function sessionsAfterRestore({ id, profile, trashed, session }: SessionCopy, inventory: Inventory): Session[] {
  const isReplaced = (it: Session): boolean => it.id === id && it.profile === profile;
  const others = inventory.sessions.filter((it) => !isReplaced(it));
  const isInVault =
    trashed?.entry.paths.some(({ from }) => isWithin(from, inventory.vault.root)) !== false ||
    inventory.sessions.some((it) => isReplaced(it) && it.inVault);
  if (isInVault) return others;
  const files = ownFiles(session(), inventory.probes);
  const transfer = transferOf(session(), files, profileNamed(inventory, profile), [], inventory);
  return [...others, projectedCopy(transfer, inventory, undefined)];
}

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
