import { groupBy, unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import { isWithin } from '../../model/paths.js';
import type { Work } from '../../model/plan.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { shortId } from '../../model/session.js';
import { offlineStores } from '../../model/wording/offline.js';
import { buildActions } from '../../planner/builder/index.js';
import { profileFilter, requireNamed } from '../../planner/commands/find-session.js';
import { leftInArchive } from '../../planner/commands/left-in-archive.js';
import { restoreFromTrash } from '../../planner/commands/restore.js';
import { bringBack } from '../../planner/copies/bring-back.js';
import { damagedArchiveOf, restoreDamaged } from '../../planner/copies/damaged-pack.js';
import { copiesOutsideTrash, everyCopy } from '../../planner/copies/every-copy.js';
import { chosenCopy, type CopyChoice, nameable, numberOf } from '../../planner/copies/find-copies.js';
import { orderCopies } from '../../planner/copies/order.js';
import { chooseToRestore } from '../../planner/copies/to-restore.js';
import { withBases } from '../../planner/copies/with-bases.js';
import { hasVanished } from '../../planner/notices.js';
import { notice } from '../../report/notices/index.js';
import { type Change, change } from '../changing/change.js';
import { ifItFits } from '../changing/room.js';
import type { Context } from '../context.js';
import { lossAcceptanceWork } from '../choosing/accept-loss.js';
import { olderTextRestoreWork } from '../choosing/older-text.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export interface RestoreOptions extends CopyChoice {
  names: readonly string[];
  vanished?: boolean;
  archived?: boolean;
  olderText?: boolean;
  salvage?: boolean;
  acceptLoss?: boolean;
  force?: boolean;
  dryRun?: boolean;
}

export async function restore(context: Context, options: RestoreOptions): Promise<Change> {
  const { names, vanished, archived, force = false, dryRun } = options;
  if (names.length === 0 && !vanished && !archived && !options.acceptLoss)
    throw new UserError('name a session, or pass --archived or --vanished');
  const given = { session: names, profile: options.profile };
  return change(context, { ...WITHOUT_RULES, command: 'restore', dryRun, thorough: true, given }, (surveyed) => {
    if (options.olderText) return olderTextRestoreWork(options, force, surveyed);
    const work = (options.acceptLoss ? lossAcceptanceWork : restoreWork)(options, surveyed);
    return ifItFits(withBases(work, surveyed), dryRun);
  });
}

export function restoreWork(options: RestoreOptions, survey: Survey): Work {
  const { names, vanished = false, archived = false, profile } = options;
  const { inventory } = survey;
  const isInScope = profileFilter(inventory, profile);
  const copies = (names.length === 0 ? copiesOutsideTrash(inventory) : everyCopy(inventory)).filter(isInScope);
  const offline = offlineStores(inventory);
  const ids = new Set(
    names.map(
      (name) => requireNamed(nameable(copies, name), name, ', in a profile, the archive or the trash,', offline)[0].id,
    ),
  );
  if ((vanished || archived) && !inventory.vault.online)
    throw new Refusal(`nothing is restored: ${offline.join(', and ')}`);

  const inBulk = copies.filter((copy) => {
    const session = isMainCopy(copy) && !ids.has(copy.id) ? copy.owner : undefined;
    if (!session) return false;
    return (
      (archived && session.standing === 'archived') || (vanished && !session.purged && hasVanished(session, inventory))
    );
  });
  // The vault may have a session under two project folders, and if both came back the client would find neither.
  const leading = [...groupBy(inBulk, ({ id, profile }) => `${profile}/${id}`).values()].flatMap((group) =>
    orderCopies(group, survey).slice(0, 1),
  );
  const byId = groupBy(
    copies.filter(({ id }) => ids.has(id)),
    ({ id }) => id,
  );
  const works = [
    ...leading.map((copy) => restoreCopy(copy, options, survey)),
    ...[...byId.values()].flatMap((group) => restoreNamed(group, options, survey)),
  ];
  const work = {
    actions: buildActions(
      works.flatMap(({ actions }) => actions),
      inventory,
    ),
    notices: works.flatMap(({ notices }) => notices),
  };
  if (!archived) return work;
  const named = copies.filter((copy) => ids.has(copy.id) && copy.place === 'vault');
  const returning = [...named, ...leading].flatMap(({ owner }) => owner ?? []);
  const left = leftInArchive({ work, returning, isEverything: vanished, isInScope }, inventory);
  return { ...work, notices: [...work.notices, ...left] };
}

function restoreCopy(copy: SessionCopy, options: RestoreOptions, survey: Survey): Work {
  const damaged = damagedArchiveOf(copy, survey);
  return damaged
    ? restoreDamaged(damaged, options, survey)
    : bringBack(copy, copy.profile, options.force === true, survey);
}

function restoreNamed(
  copies: readonly [SessionCopy, ...SessionCopy[]],
  options: RestoreOptions,
  survey: Survey,
): Work[] {
  const { force = false } = options;
  const [{ id }] = copies;
  const chosen = options.copy === undefined ? undefined : chosenCopy(id, options, survey);
  if (chosen) {
    const work = restoreCopy(chosen, options, survey);
    if (work.actions.length + work.notices.length > 0) return [work];
    throw new UserError(`that copy of ${shortId(id)} is in ${chosen.profile}, so there is nothing to restore`);
  }
  const { returning, crowdedOut } = chooseToRestore(copies, survey);
  if (returning.length === 0) {
    // The profile has a newer copy. `restoreFromTrash` refuses the last trashed one, and says why.
    const last = copies.at(-1)?.trashed;
    if (last) return [restoreFromTrash(last, force, survey)];
    const holders = unique(copies.map(({ profile }) => profile));
    throw new UserError(`${shortId(id)} is whole in ${holders.join(' and ')}, so there is nothing to restore`);
  }
  const notices = crowdedOut
    .slice(0, 1)
    .map((it) => notice('earlier-copy-in-trash', { session: id, profile: it.profile, copy: numberOf(it, survey) }));
  return [
    ...returning.map((copy) => backToVault(copy, copies, force, survey) ?? restoreCopy(copy, options, survey)),
    { actions: [], notices },
  ];
}

/** What went from the vault to the trash returns to the vault, unless its profile has the session in some form. */
function backToVault(
  { id, profile, trashed }: SessionCopy,
  copies: readonly SessionCopy[],
  force: boolean,
  survey: Survey,
): Work | undefined {
  const isAlone = !copies.some((other) => other.owner && other.profile === profile);
  if (!trashed || !isAlone || !isWithin(trashed.from, survey.inventory.vault.root)) return undefined;
  const { actions, notices } = restoreFromTrash(trashed, force, survey);
  return { actions, notices: [...notices, notice('back-in-vault', { session: id })] };
}
