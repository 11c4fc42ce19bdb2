import { groupBy, unique } from '../model/collections.js';
import { UserError } from '../model/errors.js';
import { isWithin } from '../model/paths.js';
import type { Work } from '../model/plan.js';
import { shortId } from '../model/session.js';
import { requireNamed } from '../rules/manual/naming.js';
import { restoreFromTrash, restoreFromVault } from '../rules/manual/restore.js';
import { hasVanished } from '../rules/notices.js';
import type { Survey } from './survey.js';
import { trashedSessions, withNames } from './trashed.js';

export interface RestoreRequest {
  names: readonly string[];
  vanished: boolean;
  profile: string | undefined;
  force: boolean;
}

export function restoreWork({ names, vanished, profile, force }: RestoreRequest, survey: Survey): Work {
  const { inventory } = survey;
  const isInScope = (it: { profile: string }): boolean => it.profile === (profile ?? it.profile);
  const sessions = inventory.sessions.filter(isInScope);
  const trashed = names.length === 0 ? [] : withNames(trashedSessions(inventory).filter(isInScope), names);
  const ids = new Set(
    names.map((name) => requireNamed([...sessions, ...trashed], name, ', in a profile, the vault or the trash,')[0].id),
  );

  const fromVault = sessions.filter((session) =>
    ids.has(session.id)
      ? session.standing !== 'present' || hasVanished(session, inventory)
      : vanished && !session.purged && hasVanished(session, inventory),
  );
  // Of several trips to the trash, the last one has the most.
  const newest = [
    ...groupBy(
      trashed.filter(({ id }) => ids.has(id)),
      (it) => `${it.profile}/${it.id}`,
    ).values(),
  ].map((group) => group.at(-1) ?? group[0]);
  const fromTrash = newest.filter(
    (it) => !fromVault.some((session) => session.id === it.id && session.profile === it.profile),
  );
  for (const id of ids) {
    if ([...fromVault, ...fromTrash].some((it) => it.id === id)) continue;
    const holders = unique(sessions.flatMap((session) => (session.id === id ? session.profile : [])));
    throw new UserError(`${shortId(id)} is whole in ${holders.join(' and ')}, so there is nothing to restore`);
  }

  const works = [
    ...fromVault.map((session) => restoreFromVault(session, force, survey)),
    ...fromTrash.map(({ entry }) => restoreFromTrash(entry, force, survey)),
  ];
  const backInVault = fromTrash.filter(({ from }) => isWithin(from, inventory.vault.root));
  return {
    actions: works.flatMap(({ actions }) => actions),
    notices: [
      ...works.flatMap(({ notices }) => notices),
      ...backInVault.map(({ id }) => ({
        kind: 'remains' as const,
        session: id,
        message: `${shortId(id)} goes back to the vault, where it was. Restore it once more to resume it.`,
      })),
    ],
  };
}
