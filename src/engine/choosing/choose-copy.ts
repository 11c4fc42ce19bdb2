// Choosing among the copies that one session has in several profiles or project folders.
import type { Inventory } from '../../model/inventory.js';
import { mainCopy, type Session } from '../../model/session.js';
import { requireProfile } from '../../planner/commands/find-session.js';

/** The copy to read or resume: the one with the most turns, then the newest message, the last used, the largest. */
export function leadingCopy(copies: readonly [Session, ...Session[]], backups: ReadonlySet<string>): Session {
  // A backup's mtime tells when it was copied, not when it was used.
  const usedAt = ({ inProfile, profile }: Session): number =>
    backups.has(profile) ? 0 : Math.round(inProfile?.transcript.mtimeMs ?? 0);
  const sizeOf = (session: Session): number => mainCopy(session).transcript.size;
  const leadOf = (a: Session, b: Session): number =>
    a.turns - b.turns || a.lastActive - b.lastActive || usedAt(a) - usedAt(b) || sizeOf(a) - sizeOf(b);
  return copies.reduce((leader, copy) => (leadOf(copy, leader) > 0 ? copy : leader));
}

export type ProfileFilter = (copy: { profile: string }) => boolean;

/** The filter for `--profile`. Without a name, every copy passes. */
export function profileFilter(inventory: Inventory, name: string | undefined): ProfileFilter {
  const wanted = name === undefined ? undefined : requireProfile(inventory, name).name;
  return ({ profile }) => profile === (wanted ?? profile);
}
