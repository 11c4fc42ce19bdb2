import { existsSync } from 'node:fs';
import { groupBy, unique } from '../model/collections.js';
import type { ListedSession, Removals, Spared } from '../model/command-results.js';
import { UserError } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import type { Notice } from '../model/plan.js';
import { newestFirst, type Session, shortId } from '../model/session.js';
import { isStartedIn, requireNamed } from '../planner/commands/find-session.js';
import { planRemovals } from '../planner/commands/removal.js';
import { someIds } from '../planner/notices.js';
import { type Proposal, propose } from './change.js';
import { profileFilter } from './choose-copy.js';
import type { Context } from './context.js';
import { verdictsOf } from './verdicts.js';

export interface ClearOptions {
  /** The project's folder. */
  path: string;
  under?: boolean;
  profile?: string;
  /** Ids or names. Without them, `pick` chooses. */
  session?: string[];
  pick: (listed: Session[]) => Promise<Session[]>;
  onListed?: (rows: ListedSession[]) => void;
  permanent?: boolean;
  ignorePolicy?: boolean;
  dryRun?: boolean;
}

export function proposeClear(
  context: Context,
  options: ClearOptions,
): Promise<Proposal<Removals & { listed: number }>> {
  const { permanent = false, ignorePolicy = false, dryRun } = options;
  return propose(context, { command: 'clear', dryRun, unchecked: ignorePolicy }, async (surveyed) => {
    const listed = sessionsOf(options, surveyed.inventory);
    const verdicts = ignorePolicy ? undefined : await verdictsOf(listed, surveyed, context);
    options.onListed?.(listed.map((session) => ({ session, verdict: verdicts?.get(session.key) })));
    const named = options.session?.flatMap((word) => requireNamed(listed, word, ' of this project'));
    const choices = unique(named ?? (await options.pick(listed))).map((session) => ({
      session,
      reason: 'picked by hand',
    }));
    const work = planRemovals({ choices, picked: true, permanent, ignorePolicy }, surveyed);
    return { ...work, notices: [...sparedNotices(work.spared), ...work.notices], listed: listed.length };
  });
}

function sessionsOf({ path, profile, under }: ClearOptions, inventory: Inventory): Session[] {
  const isWanted = profileFilter(inventory, profile);
  const folder = inventory.probes.resolveProject(path);
  const found = inventory.sessions.filter((session) => isStartedIn(session, folder, under));
  if (found.length === 0 && !existsSync(path))
    throw new UserError(`${path} does not exist, and no session was started there`);
  return found.filter(isWanted).sort(newestFirst);
}

function sparedNotices(spared: readonly Spared[]): Notice[] {
  return [...groupBy(spared, ({ session, reason }) => `${session.profile} ${reason}`).values()].map((group) => {
    const [{ session, cause, reason }] = group;
    const { id, profile } = session;
    const way = cause === 'retained' ? ' Pass --ignore-policy to remove it anyway.' : '';
    const stays = `stays in ${profile}: ${reason}.${way}`;
    if (group.length === 1) return { kind: 'conflict', session: id, profile, message: `${shortId(id)} ${stays}` };
    const ids = someIds(group.map((it) => it.session));
    return { kind: 'conflict', profile, message: `Each of ${group.length} (${ids}) ${stays}` };
  });
}
