// `restore --older-text` and `trash empty --older-text`
import { dropOlderText } from '../../actions/older-text.js';
import { unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Action, Draft, Notice, Work } from '../../model/plan.js';
import { type Session, shortId } from '../../model/session.js';
import { buildActions } from '../../planner/builder/index.js';
import { profileFilter, requireNamed } from '../../planner/commands/find-session.js';
import { restoreOlderText } from '../../planner/commands/older-text.js';
import { notice } from '../../report/notices/index.js';
import type { Survey } from '../survey.js';

interface Request {
  names: readonly string[];
  profile?: string;
}

const NO_OLDER_TEXT = 'the archive has no older text of';

export function olderTextRestoreWork(request: Request, force: boolean, survey: Survey): Work {
  const plan = (session: Session): Draft[] => restoreOlderText(session, force, survey);
  return { actions: forEachNamed(request, survey, plan), notices: [] };
}

export function olderTextDropWork(name: string, survey: Survey): Work {
  const plan = (session: Session): Draft[] => dropOlderText(session, survey);
  const actions = forEachNamed({ names: [name] }, survey, plan);
  return { actions, notices: otherCopyNotices(actions, survey) };
}

function forEachNamed(
  { names, profile }: Request,
  { inventory }: Survey,
  plan: (session: Session) => Draft[],
): Action[] {
  const sessions = inventory.sessions.filter(profileFilter(inventory, profile));
  const ids = unique(names.map((name) => requireNamed(sessions, name, ', in a profile or the archive,')[0].id));
  const drafts = ids.flatMap((id) => {
    const actions = sessions.flatMap((session) => (session.id === id ? plan(session) : []));
    if (actions.length === 0) throw new UserError(`${NO_OLDER_TEXT} ${shortId(id)}`);
    return actions;
  });
  return buildActions(drafts, inventory);
}

/** Whoever took out a secret needs to know where else it may be. */
function otherCopyNotices(actions: readonly Action[], { inventory }: Survey): Notice[] {
  const id = actions[0]?.session?.id ?? '';
  const others = inventory.sessions.filter(
    (it) => it.id === id && !actions.some(({ profile }) => profile === it.profile),
  );
  const profiles = unique(others.map(({ profile }) => profile));
  const isInTrash = inventory.trash.entries().some(({ session }) => session?.id === id);
  return profiles.length > 0 || isInTrash ? [notice('older-text-elsewhere', { session: id, profiles, isInTrash })] : [];
}
