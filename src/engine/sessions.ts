import { compareText, groupBy } from '../model/collections.js';
import type { ListedSession } from '../model/command-results.js';
import { UserError } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import { bytesOf, newestFirst, type Origin, type Session } from '../model/session.js';
import { isStartedIn, requireProfile } from '../planner/commands/find-session.js';
import { matchesText } from '../rules/matchers/globs.js';
import { leadingCopy, profileFilter } from './choose-copy.js';
import type { Context } from './context.js';
import { parsePattern, searchSessions } from './search.js';
import { survey } from './survey.js';
import { verdictsOf } from './verdicts.js';

export const ORDERS = {
  newest: newestFirst,
  oldest: (a: Session, b: Session) => newestFirst(b, a),
  size: (a: Session, b: Session) => bytesOf(b) - bytesOf(a),
  turns: (a: Session, b: Session) => b.turns - a.turns,
  title: (a: Session, b: Session) => compareText(a.title?.toLowerCase() ?? '', b.title?.toLowerCase() ?? ''),
  project: (a: Session, b: Session) => compareText(a.project ?? '', b.project ?? ''),
};

export interface SessionsOptions {
  /** Only the sessions that were started in this folder. */
  dir?: string;
  /** By default the active one, unless `allProfiles`. */
  profile?: string;
  allProfiles?: boolean;
  branch?: string;
  origin?: Origin[];
  grep?: string;
  tools?: boolean;
  sort?: keyof typeof ORDERS;
  limit?: number;
}

/** `found` counts the sessions past the limit too. */
export async function sessions(
  context: Context,
  options: SessionsOptions = {},
): Promise<{ rows: ListedSession[]; found: number; pattern: RegExp | undefined }> {
  const { grep, tools = false, sort = 'newest' } = options;
  if (grep === undefined && tools) throw new UserError('--tools works only with --grep');
  const pattern = grep === undefined ? undefined : parsePattern(grep);
  const surveyed = await survey(context, { within: options.dir, unchecked: true });
  const { inventory, backups } = surveyed;
  const inScope = inventory.sessions.filter(scopeOf(options, inventory));
  const passages =
    grep === undefined ? undefined : await searchSessions(inScope, { pattern: grep, tools }, context.progress);
  const found = inScope.filter((session) => passages?.has(session) ?? true);
  const shown = found.sort((a, b) => ORDERS[sort](a, b) || newestFirst(a, b)).slice(0, options.limit);
  const verdicts = await verdictsOf(shown, surveyed, context);
  const byId = groupBy(inventory.sessions, ({ id }) => id);
  const rows = shown.map((session) => {
    const copies = byId.get(session.id);
    const isElsewhereToo = copies?.some(({ profile }) => profile !== session.profile);
    const leading = copies && isElsewhereToo ? leadingCopy(copies, backups) === session : undefined;
    return { session, leading, verdict: verdicts.get(session.key), passage: passages?.get(session) };
  });
  return { rows, found: found.length, pattern };
}

function scopeOf(options: SessionsOptions, inventory: Inventory): (session: Session) => boolean {
  const { dir, allProfiles, profile, branch, origin } = options;
  const isInProfile = profileFilter(inventory, profile ?? (allProfiles ? undefined : requireProfile(inventory).name));
  const folder = dir === undefined ? undefined : inventory.probes.resolveProject(dir);
  return (session) =>
    isInProfile(session) &&
    (folder === undefined || isStartedIn(session, folder)) &&
    (branch === undefined || (session.branch !== undefined && matchesText([branch], session.branch, false))) &&
    (!origin || origin.some((it) => it === session.origin));
}
