// What only the owner can settle about the vault. `apply` and `doctor` repeat it, in the same words, until they do.
import { olderTextsOf, wasContinued } from '../actions/copies/older-text.js';
import type { Inventory, Probes } from '../model/inventory.js';
import type { Notice } from '../model/plan.js';
import { mainCopy, type Session } from '../model/session.js';
import { notice } from '../report/notices/index.js';

export function overwrittenNotices(sessions: readonly Session[], inventory: Inventory): Notice[] {
  return sessions.flatMap((session) => {
    const witness = session.inVault?.overwritten;
    if (!witness) return [];
    return notice('overwritten', {
      session: session.id,
      profile: session.profile,
      bytesThen: witness.size,
      bytesNow: mainCopy(session).transcript.size,
      fullerIn: inventory.sessions.find((other) => isFullerCopy(other, session, inventory.probes))?.profile,
    });
  });
}

function isFullerCopy(other: Session, session: Session, probes: Probes): boolean {
  if (other.id !== session.id || other.profile === session.profile || session.standing !== 'present') return false;
  return probes.compare(mainCopy(other).transcript, mainCopy(session).transcript).relation === 'ahead';
}

export function olderTextNotices(sessions: readonly Session[], { probes }: Inventory): Notice[] {
  const edited = sessions.filter((session) => olderTextsOf(session, probes).length > 0);
  return edited.map((session) => {
    const since = session.standing !== 'present' ? 'left' : wasContinued(session, probes) ? 'continued' : 'unchanged';
    return notice('older-text', { session: session.id, profile: session.profile, since });
  });
}

/** A session also counts as vanished when its owner has deleted lines from it, as to take out a secret. */
export function isAbridged({ standing, inProfile, inVault }: Session, probes: Probes): boolean {
  if (standing !== 'vanished' || !inProfile || !inVault) return false;
  const { relation, byIds } = probes.compare(inProfile.transcript, inVault.transcript);
  return (byIds ?? relation) === 'behind';
}

export function firstAbridged(sessions: readonly Session[], { probes }: Inventory): string | undefined {
  return sessions.find((session) => isAbridged(session, probes))?.id;
}
