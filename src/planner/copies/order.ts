// The one order of a conversation's copies. Every command takes the first, unless it is asked for another.
import { maxBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { containsAll } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { splitsOf } from '../../model/paths.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { containsTranscripts } from '../../model/session-files.js';
import { mainCopy } from '../../model/session.js';
import type { PlanInput } from '../../rules/world.js';

export type Stores = Pick<PlanInput, 'inventory' | 'backups'>;

/**
 * Of the copies of one id: one that contains another comes before it, then one that can be read, then the newest
 * message. Among equals, the one that is nearest to use comes first.
 */
export function orderCopies<C extends SessionCopy>(copies: readonly C[], stores: Stores): C[] {
  if (copies.length < 2) return [...copies];
  const { inventory } = stores;
  const lastTrip = maxBy(copies, tripOf);
  const merits = new Map(copies.map((copy) => [copy, meritsOf(copy, lastTrip, stores)]));
  const waiting = copies.toSorted((a, b) => byFirstDifference(merits.get(b) ?? [], merits.get(a) ?? []));
  const isAhead = (a: C, b: C): boolean =>
    a !== b && (b.isSetAside === true || !a.isSetAside) && contains(a, b, inventory) && !contains(b, a, inventory);
  return copies.flatMap(() => {
    const next = waiting.findIndex((copy) => !waiting.some((other) => isAhead(other, copy)));
    return waiting.splice(Math.max(next, 0), 1);
  });
}

/** Of copies in order, those that no earlier, readable one contains. No command hides one of these. */
export function distinctCopies<C extends SessionCopy>(ordered: readonly C[], inventory: Inventory): C[] {
  return ordered.filter(
    (copy, at) => !ordered.slice(0, at).some((it) => canBeRead(it, inventory) && contains(it, copy, inventory)),
  );
}

export function canBeRead(copy: SessionCopy, inventory: Inventory): boolean {
  return copy.session().unreadable === undefined && inventory.copies?.isWhole(copy.transcript) !== false;
}

/** Whether `a` has every message of `b`. A damaged pack cannot be compared, so its note says what it had. */
export function contains(a: SessionCopy, b: SessionCopy, inventory: Inventory): boolean {
  if (canBeRead(a, inventory) && canBeRead(b, inventory))
    return b.session().parts
      ? containsTranscripts(mainCopy(a.session()), mainCopy(b.session()), inventory.probes)
      : containsAll(inventory.probes.compare(a.transcript, b.transcript));
  const [more, less] = [a.session(), b.session()];
  return (
    less.startedAt !== undefined &&
    more.startedAt === less.startedAt &&
    more.lastActive >= less.lastActive &&
    more.turns >= less.turns &&
    // Of two with the same messages, the damaged one has nothing to offer.
    (canBeRead(a, inventory) || more.lastActive > less.lastActive || more.turns > less.turns) &&
    // One that ends later may have gone on from an earlier point.
    (more.lastActive === less.lastActive || !canBeRead(a, inventory) || hasRemainsOf(a, b, inventory))
  );
}

/** Whether `a` starts with all that can still be read of the damaged pack `b`. */
function hasRemainsOf(a: SessionCopy, b: SessionCopy, { copies }: Inventory): boolean {
  const pack = splitsOf(b.transcript.path)[0]?.pack;
  const remains = pack === undefined ? undefined : attempt(() => copies?.remainsOf(pack));
  const [saved] = remains?.isCertain ? remains.files : [];
  return !saved || attempt(() => copies?.startsWith(a.transcript, saved)) === true;
}

const tripOf = ({ trashed }: SessionCopy): number => (trashed ? Date.parse(trashed.entry.time) : 0);

/** In falling weight. More is better. */
function meritsOf(copy: SessionCopy, lastTrip: number, { inventory, backups }: Stores): number[] {
  const { place, profile, transcript, trashed, isSetAside } = copy;
  const { lastActive, turns, named, standing } = copy.session();
  const isBackup = backups.has(profile);
  return [
    !isSetAside,
    canBeRead(copy, inventory),
    lastActive,
    // Of several trips to the trash, the later.
    trashed ? tripOf(copy) - lastTrip : 0,
    turns,
    standing !== 'waiting',
    !isBackup,
    place !== 'conflict',
    place !== 'trash',
    named,
    place === 'profile',
    // A backup's mtime tells when it was copied, not when it was used.
    place === 'profile' && !isBackup ? Math.round(transcript.mtimeMs) : 0,
    inventory.profiles.some(({ active, primary }) => active && primary === profile),
  ].map(Number);
}

function byFirstDifference(a: readonly number[], b: readonly number[]): number {
  return a.map((merit, at) => merit - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
