import { type Inventory, primaryOf } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import { containsEverything, problemIn } from '../../model/session-files.js';
import type { World } from '../world.js';
import { anyOf, type Matcher } from './matcher.js';

/** The copies in other profiles that contain the session. */
function wholeCopiesOf(session: Session, world: World): Session[] {
  return world
    .copiesOf(session.id)
    .filter((copy) => copy.profile !== session.profile && copy.standing === 'present')
    .filter((copy) => containsEverything(copy, session, world.inventory.probes))
    .filter((copy) => copiesOfBases(session, copy.profile, world) !== undefined);
}

/** Each base of a fork, with its whole copy in that profile. Undefined when one has none there. */
export function copiesOfBases(
  fork: Session,
  profile: string,
  world: World,
): { base: Session; copy: Session }[] | undefined {
  if (!fork.bases) return [];
  const bases = world.kinship.basesOf(fork);
  const pairs = bases.flatMap((base) => {
    const isWhole = (it: Session): boolean =>
      it.profile === profile && containsEverything(it, base, world.inventory.probes);
    const copy = world.copiesOf(base.id).find(isWhole);
    return copy ? { base, copy } : [];
  });
  // A base that the fork's own profile has lost may still be in the other.
  const there = world.kinship.basesOf({ ...fork, profile });
  const isAtHand = (part: string): boolean => there.some(({ parts }) => parts?.includes(part));
  return pairs.length === bases.length && [fork, ...there].every((it) => it.bases?.every(isAtHand) ?? true)
    ? pairs
    : undefined;
}

function wholeCopiesIn(names: readonly string[], session: Session, world: World): Session[] {
  return wholeCopiesOf(session, world).filter((copy) =>
    names.some((name) => primaryOf(world.inventory, name) === copy.profile),
  );
}

/** A whole copy in one of those profiles that no rule would remove. */
export function backupIn(names: readonly string[], session: Session, world: World): Session | undefined {
  return wholeCopiesIn(names, session, world).find(({ key }) => !world.unsafe.has(key));
}

function mayHideCopy(names: readonly string[], { profiles, otherHosts }: Inventory): boolean {
  // What another machine keeps, it may also remove.
  if (otherHosts?.profiles.some(({ name }) => names.includes(name))) return true;
  return profiles.some(
    ({ name, availability, blindSpots }) =>
      names.includes(name) && (availability !== 'online' || blindSpots.length > 0),
  );
}

export const backedUpIn: Matcher<string[]> = {
  test(names, session, world) {
    const copies = wholeCopiesIn(names, session, world);
    if (copies.some(({ key }) => !world.unsafe.has(key))) return true;
    // A copy that some rule would remove may stay after all, so it counts neither for nor against.
    const isUnknown = copies.length > 0 || mayHideCopy(names, world.inventory) || problemIn(session) !== undefined;
    return isUnknown ? undefined : false;
  },
  describe: (names) => `backed up in ${anyOf(names)}`,
  actual(session, world) {
    const profiles = wholeCopiesOf(session, world)
      .filter(({ key }) => !world.unsafe.has(key))
      .map(({ profile, inProfile }) => (inProfile?.transcript.plannedFrom ? `${profile} once it is copied` : profile));
    return profiles.length > 0 ? `whole in ${profiles.join(' and ')}` : 'no other profile keeps all of it';
  },
};
