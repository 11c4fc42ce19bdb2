// Some forks have only their own turns. Their earlier history stays in the files of another session, their base.
import { groupBy, once } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import { type Session, shortId } from '../model/session.js';

export interface HeldForFork {
  hold: 'needed';
  reason: string;
}

export type Kin = Pick<Session, 'id' | 'profile' | 'parts' | 'bases'> & Partial<Pick<Session, 'inProfile'>>;

export interface Kinship<K extends Kin> {
  forksOf(base: Kin): K[];
  /** Also the bases of its bases, the farthest first. */
  basesOf(fork: Kin): K[];
}

/** A client looks for a base only in the fork's own profile. */
export function kinshipAmong<K extends Kin>(all: readonly K[]): Kinship<K> {
  const by = (key: 'parts' | 'bases'): ((of: Kin, ids: readonly string[] | undefined) => K[]) => {
    const index = once(() =>
      groupBy(
        all.flatMap((it) => (it[key] ?? []).map((id) => ({ id, it }))),
        ({ id }) => id,
      ),
    );
    return ({ id: own, profile }, ids = []) =>
      ids
        .flatMap((id) => index().get(id) ?? [])
        .flatMap(({ it }) => (it.profile === profile && it.id !== own ? it : []));
  };
  const [having, needing] = [by('parts'), by('bases')];
  return {
    forksOf: (base) => needing(base, base.parts),
    basesOf(fork) {
      const found = new Set(having(fork, fork.bases));
      // A set's loop also visits what is added meanwhile.
      for (const base of found) for (const next of having(base, base.bases)) if (next.id !== fork.id) found.add(next);
      return [...found].reverse();
    },
  };
}

/** Among all that the profiles, the archive and the trash have. */
export function kinshipEverywhere({ sessions, trash }: Inventory): Kinship<Kin> {
  const kinship = once(() =>
    kinshipAmong<Kin>([...sessions, ...trash.entries().flatMap(({ session }) => session ?? [])]),
  );
  return {
    forksOf: (base) => (base.parts ? kinship().forksOf(base) : []),
    basesOf: (fork) => (fork.bases ? kinship().basesOf(fork) : []),
  };
}

/** A deletion for good also takes the trash entries of that id, whichever profile they came from. */
export function forksAgainstDeletion(base: Kin, kinship: Kinship<Kin>, { trash }: Inventory): Kin[] {
  if (!base.parts) return [];
  const trashed = trash.entries().flatMap(({ session }) => (session?.id === base.id ? session : []));
  return [base, ...trashed].flatMap((copy) => kinship.forksOf(copy));
}

export function heldFor([fork]: readonly Kin[]): HeldForFork | undefined {
  return fork && { hold: 'needed', reason: `the fork ${shortId(fork.id)} needs it` };
}

/** An archive that cannot be seen may have a fork of any session that can have one. */
export function heldFromDeletion(
  base: Kin,
  forks: readonly Kin[],
  { vault, profiles }: Inventory,
): HeldForFork | undefined {
  const isHidden =
    !vault.online ||
    profiles.some((it) => it.name === base.profile && (it.blindSpots.length > 0 || it.availability === 'offline'));
  return (
    heldFor(forks) ??
    (base.parts && isHidden ? { hold: 'needed', reason: 'a fork that cannot be seen now may need it' } : undefined)
  );
}
