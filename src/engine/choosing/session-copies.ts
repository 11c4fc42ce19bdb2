// The copies of a session wherever they are: in a profile, in the vault or in the trash.
import { containsAll } from '../../model/files.js';
import { mainCopy, type Session } from '../../model/session.js';
import { chooseFromTrash } from '../../planner/commands/choose-from-trash.js';
import { type TrashedSession, trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { leadingCopy, profileFilter } from './choose-copy.js';
import type { Survey } from '../survey.js';
import { asListed } from './trash-rows.js';

export interface Located {
  /** For a copy in the trash, this is only to be shown. */
  session: Session;
  trashed?: TrashedSession;
}

/** The copy that leads. One in the trash or in a backup counts only if it has something that the others lack. */
export function locate(
  id: string,
  profile: string | undefined,
  { inventory, backups, saved }: Survey,
): Located | undefined {
  const { probes } = inventory;
  const isInProfile = profileFilter(inventory, profile);
  const isWanted = (copy: Pick<Session, 'id' | 'profile'>): boolean => copy.id === id && isInProfile(copy);
  const living = inventory.sessions.filter(isWanted).map((session): Located => ({ session }));
  // What a restore moved out of the way was given up on purpose.
  const entries = trashedSessions(inventory).filter(
    (it) => isWanted(it) && (living.length === 0 || it.entry.action !== 'restore'),
  );
  const inTrash = chooseFromTrash(entries, probes).returning.map((trashed): Located => {
    const listed = asListed(trashed);
    const cwd = saved.aliases.get(id)?.project ?? listed.relocations?.at(-1) ?? listed.cwd;
    return { session: { ...listed, cwd }, trashed };
  });

  const distanceOf = ({ session, trashed }: Located): number =>
    session.standing === 'waiting' ? 3 : backups.has(session.profile) ? 2 : trashed ? 1 : 0;
  const contains = (a: Located, b: Located): boolean =>
    containsAll(probes.compare(mainCopy(a.session).transcript, mainCopy(b.session).transcript));
  const all = [...living, ...inTrash];
  const active = inventory.profiles.find((it) => it.active)?.primary;
  const isActive = ({ session }: Located): number => Number(session.profile === active);
  const contenders = all
    .filter((copy) => !all.some((other) => distanceOf(other) < distanceOf(copy) && contains(other, copy)))
    // The first wins a tie.
    .sort((a, b) => isActive(b) - isActive(a));
  const [first, ...others] = contenders.map(({ session }) => session);
  const leader = first && leadingCopy([first, ...others], backups);
  return contenders.find(({ session }) => session === leader);
}
