// Which of the source's files an import would leave behind. A transcript that is here says nothing about them.
import { arrivalsAt } from '../../../actions/copies/arrivals.js';
import type { Arriving } from '../../../actions/import.js';
import { slotInProfile } from '../../../inventory/vault/slots.js';
import { groupBy } from '../../../model/collections.js';
import { containsAll } from '../../../model/files.js';
import type { Inventory } from '../../../model/inventory.js';
import type { SessionCopy } from '../../../model/session-copy.js';
import { identityOf, type Placed, placedIn } from '../../../model/session-files.js';
import { canBeRead, contains } from '../../copies/order.js';

const keyOf = ({ slot, item: { role } }: Placed): string => identityOf({ slot: slotInProfile(slot), role });

/** The side files that neither one of the `rivals` nor the target profile has in full. */
export function lackingFiles(
  { portable: { copy, pack, files }, target, folder }: Arriving,
  rivals: readonly SessionCopy[],
  inventory: Inventory,
): Placed[] {
  const { probes } = inventory;
  const readable = rivals.filter((it) => canBeRead(it, inventory));
  const items = readable.flatMap((it) => {
    const session = it.session();
    return [session.inProfile?.items ?? [], session.inVault?.items ?? [], probes.borrowedItems(session, true)].flat();
  });
  const twins = groupBy(placedIn(items), keyOf);
  // Where the session has gone on here, the client has rewritten or deleted its tasks on purpose.
  const hasGoneOn = readable.some((it) => contains(it, copy, inventory) && !contains(copy, it, inventory));
  const inProfile = { store: target.store, folder, files: new Map() };
  const isHere = (it: Placed): boolean =>
    twins.get(keyOf(it))?.some(({ file }) => containsAll(probes.compare(file, it.file))) === true ||
    arrivalsAt(inProfile, [{ ...it, slot: slotInProfile(it.slot) }], probes)[0]?.fate === 'contained';
  return [...(pack?.files ?? []), ...files].filter(
    (it) => it.item.role !== 'transcript' && !(hasGoneOn && probes.isVolatile(it.file.path)) && !isHere(it),
  );
}
