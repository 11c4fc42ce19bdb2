// What a scanned store has to give to another machine. `bundle` asks this of our own, and `import` of its source.
import { memoriesIn, portableOf } from '../../inventory/portable.js';
import { groupBy, uniqueBy } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import type { Notice } from '../../model/plan.js';
import type { Portable, Shipment } from '../../model/portable.js';
import type { SessionCopy } from '../../model/session-copy.js';
import type { Session } from '../../model/session.js';
import type { SavedState } from '../../model/stored/saved-state.js';
import { canBeRead, contains, distinctCopies, orderCopies, type Stores } from '../../planner/copies/order.js';
import { notice } from '../../report/notices/index.js';
import type { Context } from '../context.js';

export interface Selection {
  /** None of them in the trash. */
  copies: readonly SessionCopy[];
  /** Whether a project folder's memory goes along. */
  takesMemory: (folder: string) => boolean;
  /** Whether a path belongs to the store. */
  mayRead: (path: string) => boolean;
}

export function shipmentOf(
  { copies, takesMemory, mayRead }: Selection,
  stores: Stores & { saved: SavedState },
  { progress }: Pick<Context, 'progress'>,
): Omit<Shipment, 'homes'> {
  const { inventory, backups, saved } = stores;
  const sessions: Portable[] = [];
  const notices: Notice[] = [];
  // What its owner deleted with the client stays deleted.
  const byId = groupBy(
    copies.filter(({ owner }) => !owner?.purged),
    ({ id }) => id,
  );
  let done = 0;
  for (const group of byId.values()) {
    for (const copy of worthTaking(group, stores)) {
      const portable = portableOf(copy, inventory, mayRead);
      if (typeof portable !== 'string') sessions.push(portable);
      else notices.push(notice('not-taken', { session: copy.id, profile: copy.profile, cause: portable }));
    }
    progress?.('Checking sessions', ++done, byId.size);
  }
  const own = inventory.profiles.filter(({ name, primary }) => name === primary);
  const inUse = own.filter(({ name, availability }) => availability === 'online' && !backups.has(name));
  const memories = inUse.flatMap(memoriesIn).filter(({ folder, tree }) => takesMemory(folder) && mayRead(tree.path));
  const idsWhere = (test: (session: Session) => boolean): string[] =>
    sessions.flatMap(({ copy }) => (test(copy.session()) ? copy.id : []));
  const profiles = [
    ...sessions.map(({ copy }) => ({ name: copy.profile, agent: copy.session().agent })),
    ...inUse.filter(({ name }) => memories.some(({ profile }) => profile === name)),
  ];
  return {
    profiles: uniqueBy(profiles, ({ name }) => name).map(({ name, agent }) => ({
      name,
      agent,
      backup: backups.has(name),
    })),
    sessions,
    memories,
    named: new Set(idsWhere(({ named }) => named === undefined)),
    // We never write an agent's database, so a pin in it becomes one of ours.
    pins: new Set([...saved.pins.ids, ...idsWhere(({ pinnedThread }) => pinnedThread === true)]),
    aliases: saved.aliases,
    notices,
  };
}

/** The places that may have sessions which no scan sees. */
export function unseenNotices({ profiles, formerVaults }: Pick<Inventory, 'profiles' | 'formerVaults'>): Notice[] {
  return [
    ...profiles.flatMap(({ blindSpots }) => blindSpots).map((path) => notice('unreadable-in-source', { path })),
    ...formerVaults.map((folder) => notice('former-vault-not-taken', { folder })),
  ];
}

/** Of one id: each profile's copies with work of their own. A rule makes a backup's again, unless it has more. */
function worthTaking(copies: readonly SessionCopy[], stores: Stores): SessionCopy[] {
  const { inventory, backups } = stores;
  const ordered = orderCopies(copies, stores);
  const isCovered = (copy: SessionCopy): boolean =>
    backups.has(copy.profile) &&
    ordered.some((it) => !backups.has(it.profile) && canBeRead(it, inventory) && contains(it, copy, inventory));
  const byProfile = groupBy(
    ordered.filter((copy) => !isCovered(copy)),
    ({ profile }) => profile,
  );
  return [...byProfile.values()].flatMap((group) => {
    const distinct = distinctCopies(group, inventory);
    // A further copy may be there for its side files alone.
    return group.filter(
      (copy) => distinct.includes(copy) || (copy.place === 'vault' && !copy.owner && canBeRead(copy, inventory)),
    );
  });
}
