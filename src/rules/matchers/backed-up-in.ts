import { primaryOf } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import { holdsEverything } from '../files.js';
import type { World } from '../world.js';
import { anyOf, type Matcher } from './matcher.js';

/** The copies in other profiles that hold all of the session, and that no rule would remove. */
function backupsOf(session: Session, world: World): Session[] {
  return world
    .copiesOf(session.id)
    .filter((copy) => copy.profile !== session.profile && copy.standing === 'present' && !world.unsafe.has(copy.key))
    .filter((copy) => holdsEverything(copy, session, world.inventory.probes));
}

export function backupIn(names: readonly string[], session: Session, world: World): Session | undefined {
  return backupsOf(session, world).find((copy) =>
    names.some((name) => primaryOf(world.inventory, name) === copy.profile),
  );
}

export const backedUpIn: Matcher<string[]> = {
  test(names, session, world) {
    if (backupIn(names, session, world)) return true;
    const isAway = world.inventory.profiles.some(
      ({ name, availability }) => names.includes(name) && availability !== 'online',
    );
    return isAway ? undefined : false;
  },
  describe: (names) => `backed up in ${anyOf(names)}`,
  actual(session, world) {
    const holders = backupsOf(session, world).map((copy) => copy.profile);
    return holders.length > 0 ? `whole in ${holders.join(' and ')}` : 'no other profile keeps all of it';
  },
};
