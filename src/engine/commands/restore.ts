import { groupBy, unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import { isWithin } from '../../model/paths.js';
import type { Work } from '../../model/plan.js';
import { type Session, shortId } from '../../model/session.js';
import { offlineStores } from '../../model/wording/offline.js';
import { buildActions } from '../../planner/builder/index.js';
import { chooseFromTrash, type TrashChoice } from '../../planner/commands/choose-from-trash.js';
import { requireNamed } from '../../planner/commands/find-session.js';
import { isSuperseded, restoreFromTrash, restoreFromVault } from '../../planner/commands/restore.js';
import { trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { hasVanished } from '../../planner/notices.js';
import { notice } from '../../report/notices/index.js';
import { type Change, change } from '../changing/change.js';
import { leadingCopy, profileFilter } from '../choosing/choose-copy.js';
import type { Context } from '../context.js';
import { lossAcceptanceWork, olderTextRestoreWork } from '../choosing/older-text.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';
import { withNames } from '../choosing/trashed-titles.js';

export interface RestoreOptions {
  names: readonly string[];
  vanished?: boolean;
  archived?: boolean;
  olderText?: boolean;
  acceptLoss?: boolean;
  profile?: string;
  force?: boolean;
  dryRun?: boolean;
}

export async function restore(context: Context, options: RestoreOptions): Promise<Change> {
  const { names, vanished, archived, force = false, dryRun } = options;
  if (names.length === 0 && !vanished && !archived)
    throw new UserError('name a session, or pass --archived or --vanished');
  return change(context, { ...WITHOUT_RULES, command: 'restore', dryRun, thorough: true }, (surveyed) => {
    if (options.olderText) return olderTextRestoreWork(options, force, surveyed);
    return options.acceptLoss ? lossAcceptanceWork(options, surveyed) : restoreWork(options, surveyed);
  });
}

export function restoreWork(options: RestoreOptions, survey: Survey): Work {
  const { names, vanished = false, archived = false, profile, force = false } = options;
  const { inventory } = survey;
  const isInScope = profileFilter(inventory, profile);
  const sessions = inventory.sessions.filter(isInScope);
  const trashed = names.length === 0 ? [] : withNames(trashedSessions(inventory).filter(isInScope), names);
  const offline = offlineStores(inventory);
  const ids = new Set(
    names.map(
      (name) => requireNamed([...sessions, ...trashed], name, ', in a profile, the vault or the trash,', offline)[0].id,
    ),
  );

  if ((vanished || archived) && !inventory.vault.online)
    throw new Refusal(`nothing is restored: ${offline.join(', and ')}`);

  const fromVault = sessions.filter((session) =>
    ids.has(session.id)
      ? session.standing !== 'present' || hasVanished(session, inventory)
      : (archived && session.standing === 'archived') ||
        (vanished && !session.purged && hasVanished(session, inventory)),
  );
  const chosen = [...ids].map((id): TrashChoice => {
    const entries = trashed.filter((it) => it.id === id);
    const covered = fromVault.flatMap((session) => (session.id === id ? session.profile : []));
    const missed = entries.filter((it) => !covered.includes(it.profile) && !isSuperseded(it, inventory));
    if (missed.length > 0 || covered.length > 0) return chooseFromTrash(missed, inventory.probes);
    // The profile has a newer copy. `restoreFromTrash` refuses the last trashed one, and says why.
    if (entries.length > 0) return { returning: entries.slice(-1), crowdedOut: [] };
    const holders = unique(sessions.flatMap((session) => (session.id === id ? session.profile : [])));
    throw new UserError(`${shortId(id)} is whole in ${holders.join(' and ')}, so there is nothing to restore`);
  });

  const fromTrash = chosen.flatMap(({ returning }) => returning);
  const works = [
    ...oncePerProfile(fromVault, survey).map((session) => restoreFromVault(session, force, survey)),
    ...fromTrash.map((session) => restoreFromTrash(session, force, survey)),
  ];
  const backInVault = fromTrash.filter(({ from }) => isWithin(from, inventory.vault.root));
  return {
    actions: buildActions(
      works.flatMap(({ actions }) => actions),
      inventory,
    ),
    notices: [
      ...works.flatMap(({ notices }) => notices),
      ...backInVault.map(({ id }) => notice('back-in-vault', { session: id })),
      ...chosen
        .flatMap(({ crowdedOut }) => crowdedOut.slice(0, 1))
        .map(({ id, profile }) => notice('earlier-copy-in-trash', { session: id, profile })),
    ],
  };
}

/** The vault may have a session under two project folders, and if both came back the client would find neither. */
function oncePerProfile(sessions: readonly Session[], { backups }: Survey): Session[] {
  const places = groupBy(sessions, ({ key, id, profile, inProfile }) => (inProfile ? key : `${profile}/${id}`));
  return [...places.values()].map((copies) => leadingCopy(copies, backups));
}
