// `restore --accept-loss`: a transcript that was cut short, a damaged pack, or an archive that has vanished.
import { newAction } from '../../actions/new-action.js';
import { acceptLoss } from '../../actions/older-text.js';
import { type Lost, lostFromVault } from '../../inventory/vault/lost-archives.js';
import { isNoteSlot } from '../../inventory/vault/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Draft, DraftWork, Work } from '../../model/plan.js';
import { idOf, shortId } from '../../model/session.js';
import { buildActions } from '../../planner/builder/index.js';
import { profileFilter, requireNamed } from '../../planner/commands/find-session.js';
import { damagedArchiveOf, restoreDamaged } from '../../planner/copies/damaged-pack.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import type { Survey } from '../survey.js';

interface Request {
  names: readonly string[];
  profile?: string;
  force?: boolean;
}

/** Without `names`, it is for every session that is gone from the archive. */
export function lossAcceptanceWork({ names, profile, force }: Request, survey: Survey): Work {
  const { inventory } = survey;
  const isInScope = profileFilter(inventory, profile);
  const sessions = inventory.sessions.filter(isInScope);
  const notes = (inventory.vaultLeftovers ?? []).flatMap(({ id, profile, item }) =>
    id !== undefined && isNoteSlot(item.slot) && isInScope({ profile }) ? { id, profile, path: item.path } : [],
  );
  const lost = lostFromVault(inventory, survey.saved.ledger()).filter(isInScope);
  const known = [...sessions, ...notes, ...lost];
  const ids = unique(
    names.length === 0
      ? lost.map(idOf)
      : names.map((name) => requireNamed(known, name, ', in a profile or the archive,')[0].id),
  );
  if (ids.length === 0) throw new UserError('no session is gone from the archive. For another loss, name its session');
  const notesById = groupBy(notes, idOf);
  const lostById = groupBy(lost, idOf);
  const works = ids.flatMap((id): DraftWork[] => {
    const damaged = copiesOutsideTrash(inventory, (it) => it === id)
      .filter(isInScope)
      .flatMap((copy) => damagedArchiveOf(copy, survey) ?? []);
    const drafts = [
      ...sessions.flatMap((session) => (session.id === id ? acceptLoss(session, survey) : [])),
      ...(notesById.get(id) ?? lostById.get(id) ?? []).map(forgetAction),
    ];
    if (damaged.length + drafts.length === 0) throw new UserError(`no loss is reported for ${shortId(id)}`);
    const givenUp = damaged.map((it) => restoreDamaged(it, { force, acceptLoss: true }, survey));
    return [{ drafts, notices: [] }, ...givenUp.map(({ actions, notices }) => ({ drafts: actions, notices }))];
  });
  return {
    actions: buildActions(
      works.flatMap(({ drafts }) => drafts),
      inventory,
    ),
    notices: works.flatMap(({ notices }) => notices),
  };
}

/** Takes away the note, if one is left. The ledger stops expecting any session that a run has acted on. */
function forgetAction({ id, profile, path }: Lost): Draft {
  return newAction({
    type: 'release',
    reason: 'its owner accepts that it is lost',
    session: { id, profile, project: null },
    profile,
    steps: path === undefined ? [] : [{ op: 'trash', path }],
  });
}
