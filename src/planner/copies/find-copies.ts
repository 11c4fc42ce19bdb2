// From what a person types to the copies that are meant, in order.
import { UserError } from '../../model/errors.js';
import type { Notice } from '../../model/plan.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { count } from '../../model/units.js';
import { offlineStores } from '../../model/wording/offline.js';
import { notice } from '../../report/notices/index.js';
import { findNamed, type Nameable, notFound, profileFilter } from '../commands/find-session.js';
import { copiesOutsideTrash, everyCopy } from './every-copy.js';
import { canBeRead, contains, distinctCopies, orderCopies, type Stores } from './order.js';

export interface CopyChoice {
  /** Only this profile's copies. */
  profile?: string;
  /** A number that `sessions` gives, from 1. */
  copy?: number;
}

const LOOKS_LIKE_ID = /^[0-9a-f-]{8,}$/i;

export function copiesOfId(id: string, stores: Stores): SessionCopy[] {
  return orderCopies(
    everyCopy(stores.inventory, (it) => it === id),
    stores,
  );
}

/** The copy to show, resume or restore. Undefined when the id has none. */
export function chosenCopy(id: string, { profile, copy }: CopyChoice, stores: Stores): SessionCopy | undefined {
  const { inventory } = stores;
  const all = everyCopy(inventory, (it) => it === id);
  if (copy === undefined) return firstInUse(orderCopies(all.filter(profileFilter(inventory, profile)), stores), stores);
  const distinct = distinctCopies(orderCopies(all, stores), inventory);
  if (copy > distinct.length)
    throw new UserError(`there is no copy ${copy}: the session has ${count(distinct.length, 'copy', 'copies')}`);
  return distinct[copy - 1];
}

/** A damaged pack gives way to what was salvaged from it. */
function firstInUse([first, ...others]: readonly SessionCopy[], { inventory }: Stores): SessionCopy | undefined {
  const isSalvaged = (it: SessionCopy): boolean =>
    it.place === 'profile' && it.owner === first?.owner && it.session().startedAt === first?.session().startedAt;
  return first?.place === 'vault' && !canBeRead(first, inventory) ? (others.find(isSalvaged) ?? first) : first;
}

/** The number by which `--copy` names it, or the first that contains it. */
export function numberOf(copy: SessionCopy, stores: Stores): number {
  const distinct = distinctCopies(copiesOfId(copy.id, stores), stores.inventory);
  const own = distinct.findIndex(({ transcript }) => transcript.path === copy.transcript.path);
  return 1 + (own >= 0 ? own : distinct.findIndex((it) => contains(it, copy, stores.inventory)));
}

/** Whoever is given one copy is told of those with other work. */
export function otherWorkNotices(copy: SessionCopy, stores: Stores): Notice[] {
  const { inventory } = stores;
  const others = distinctCopies(copiesOfId(copy.id, stores), inventory).flatMap((it, at) =>
    it.isSetAside ||
    it.transcript.path === copy.transcript.path ||
    (canBeRead(copy, inventory) && contains(copy, it, inventory))
      ? []
      : { copy: at + 1, profile: it.profile, place: it.place },
  );
  return others.map((other) => notice('other-work', { session: copy.id, ...other }));
}

/** No index has the name of a copy that no session owns, so those are read; but not for a word that looks like an id. */
export function nameable<C extends SessionCopy>(copies: readonly C[], word: string): (C & Nameable)[] {
  const isId = LOOKS_LIKE_ID.test(word);
  return copies.map((copy) => {
    const { title, named } = isId ? (copy.owner ?? {}) : copy.session();
    return { ...copy, title, named };
  });
}

/** The id of the one session that the word names. The trash counts only if nothing outside it fits. */
function idNamed(word: string, { inventory }: Stores, profile?: string): string | undefined {
  const among = (copies: readonly SessionCopy[]): string | undefined =>
    findNamed(nameable(copies.filter(profileFilter(inventory, profile)), word), word)[0]?.id;
  return among(copiesOutsideTrash(inventory)) ?? among(everyCopy(inventory));
}

export function requireCopy(word: string, choice: CopyChoice, stores: Stores): SessionCopy {
  const id = idNamed(word, stores, choice.profile);
  const copy = id === undefined ? undefined : chosenCopy(id, choice, stores);
  if (!copy) throw notFound(`no session has the id or name "${word}"`, offlineStores(stores.inventory));
  return copy;
}
