// What only the owner can settle about the vault. `apply` and `doctor` repeat it, in the same words, until they do.
import { olderTextsOf, wasContinued } from '../actions/copies/older-text.js';
import type { Inventory, Probes } from '../model/inventory.js';
import { shellQuote } from '../model/paths.js';
import type { Notice } from '../model/plan.js';
import { mainCopy, type Session, shortId } from '../model/session.js';
import { formatBytes } from '../model/units.js';

export interface VaultAlert {
  session: Session;
  problem: string;
  advice: string;
}

export function overwrittenAlerts(sessions: readonly Session[], inventory: Inventory): VaultAlert[] {
  return sessions.flatMap((session) => {
    const witness = session.inVault?.overwritten;
    if (!witness) return [];
    const id = shortId(session.id);
    const sizes = `${formatBytes(witness.size)} then, ${formatBytes(mainCopy(session).transcript.size)} now`;
    const fuller = inventory.sessions.find((other) => isFullerCopy(other, session, inventory.probes));
    const mend = fuller
      ? `To bring back the copy in ${fuller.profile}: "sessionctl handoff ${shellQuote(session.profile)} ${id} -s ${shellQuote(fuller.profile)} --copy".`
      : 'Only a backup can bring it back.';
    return {
      session,
      problem: `The transcript of ${id} in ${session.profile} was cut short or overwritten in place since a run saw it (${sizes}). The vault has the same file, so it lost the same.`,
      advice: `${mend} To go on with what is left: "sessionctl restore ${id} --accept-loss".`,
    };
  });
}

function isFullerCopy(other: Session, session: Session, probes: Probes): boolean {
  if (other.id !== session.id || other.profile === session.profile || session.standing !== 'present') return false;
  return probes.compare(mainCopy(other).transcript, mainCopy(session).transcript).relation === 'ahead';
}

export function olderTextAlerts(sessions: readonly Session[], { probes }: Inventory): VaultAlert[] {
  return sessions.flatMap((session) => {
    if (olderTextsOf(session, probes).length === 0) return [];
    const id = shortId(session.id);
    const restore = `sessionctl restore ${id} --older-text`;
    const back =
      session.standing !== 'present'
        ? `"sessionctl restore ${id}", then "${restore}"`
        : wasContinued(session, probes)
          ? `"${restore} --force", which moves what was said since to the trash`
          : `"${restore}"`;
    return {
      session,
      problem: `The text of ${id} in ${session.profile} was changed, and the vault still has the older text.`,
      advice: `To delete that for good: "sessionctl trash empty --session ${id} --older-text --yes". To bring it back: ${back}.`,
    };
  });
}

export function vaultNotices(sessions: readonly Session[], inventory: Inventory): Notice[] {
  const noticeOf = (kind: Notice['kind'], { session, problem, advice }: VaultAlert): Notice => ({
    kind,
    profile: session.profile,
    session: session.id,
    message: `${problem} ${advice}`,
  });
  return [
    ...overwrittenAlerts(sessions, inventory).map((alert) => noticeOf('overwritten', alert)),
    ...olderTextAlerts(sessions, inventory).map((alert) => noticeOf('older-text', alert)),
  ];
}

/** A session also counts as vanished when its owner has deleted lines from it, as to take out a secret. */
export function isAbridged({ standing, inProfile, inVault }: Session, probes: Probes): boolean {
  if (standing !== 'vanished' || !inProfile || !inVault) return false;
  const { relation, byIds } = probes.compare(inProfile.transcript, inVault.transcript);
  return (byIds ?? relation) === 'behind';
}

export function adviceOnDeletedLines(sessions: readonly Session[], { probes }: Inventory): string {
  const abridged = sessions.find((session) => isAbridged(session, probes));
  if (!abridged) return '';
  const id = shortId(abridged.id);
  return ` If you took lines out of ${id} on purpose: "sessionctl restore ${id} --accept-loss".`;
}
