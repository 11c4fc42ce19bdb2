import { Sieve } from '../../inventory/search/sieve.js';
import { compareText, groupBy, listOf, uniqueBy } from '../../model/collections.js';
import type { ListedSession, SessionList } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { bytesOf, newestFirst, type Origin, type Session } from '../../model/session.js';
import { isPinned } from '../../model/stored/pins.js';
import { offlineStores } from '../../model/wording/offline.js';
import { isListedUnder, requireProfile } from '../../planner/commands/find-session.js';
import { type TrashedSession, trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { parseMoment } from '../../policy/moments.js';
import { matchesText } from '../../rules/matchers/globs.js';
import { leadingCopy, profileFilter } from '../choosing/choose-copy.js';
import { type Context, hasPins } from '../context.js';
import { isTrashed, parseSearch, searchSessions } from '../choosing/search.js';
import { survey, WITHOUT_RULES } from '../survey.js';
import { asListed } from '../choosing/trash-rows.js';
import { verdictsOf } from '../verdicts.js';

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
  /** Of the last message: a date, or a time ago such as `7d`. */
  since?: string;
  until?: string;
  /** A session must match each. */
  grep?: string | string[];
  tools?: boolean;
  /** False spares the planning, which can take longer than a search. */
  verdicts?: boolean;
  sort?: keyof typeof ORDERS;
  limit?: number;
}

interface Scope {
  has: (session: Session) => boolean;
  /** By what the trash's index says, which is less than the transcript does. */
  mayHave: (trashed: TrashedSession) => boolean;
}

export async function sessions(context: Context, options: SessionsOptions = {}): Promise<SessionList> {
  const { tools = false, sort = 'newest' } = options;
  const patterns = listOf(options.grep);
  if (patterns.length === 0 && tools) throw new UserError('--tools works only with --grep');
  const sieve = patterns.length === 0 ? undefined : new Sieve(parseSearch(patterns, tools), context.places.cacheDir);
  const period = periodOf(options, Date.now());
  const judges = options.verdicts !== false && (context.policy.file !== undefined || hasPins(context.places));
  const surveyed = await survey(context, {
    within: options.dir,
    // A verdict can depend on sessions that do not match.
    ...(judges ? { unchecked: true, few: true } : { ...WITHOUT_RULES, narrow: sieve?.likely }),
  });
  const { inventory, backups } = surveyed;
  const scope = scopeOf(options, period, inventory);
  const { found, unreadable } = sieve
    ? await hitsIn(scope, sieve, inventory, context)
    : { found: inventory.sessions.filter(scope.has).map((session): ListedSession => ({ session })), unreadable: [] };
  found.sort(({ session: a }, { session: b }) => ORDERS[sort](a, b) || newestFirst(a, b));
  const rows = found.slice(0, options.limit);

  const living = rows.filter(({ trashed }) => !trashed);
  const verdicts = await verdictsOf(judges ? living.map(({ session }) => session) : [], surveyed, context);
  const byId = groupBy(inventory.sessions, ({ id }) => id);
  for (const row of living) {
    const { session } = row;
    const copies = byId.get(session.id);
    const isElsewhereToo = copies?.some(({ profile }) => profile !== session.profile);
    row.leading = copies && isElsewhereToo ? leadingCopy(copies, backups) === session : undefined;
    row.pinned = isPinned(session.id, inventory) || undefined;
    row.verdict = verdicts.get(session.key);
  }
  return { rows, found: found.length, unreadable, offline: offlineStores(inventory) };
}

/** A hit in the trash is listed once, and only if no living copy of its session is. */
async function hitsIn(
  scope: Scope,
  sieve: Sieve,
  inventory: Inventory,
  context: Context,
): Promise<{ found: ListedSession[]; unreadable: string[] }> {
  const [living, trashed] = [inventory.sessions.filter(scope.has), trashedSessions(inventory).filter(scope.mayHave)];
  const { hits, unreadable } = await searchSessions([...living, ...trashed], sieve.search, context, sieve);
  const rowOf = (target: Session | TrashedSession): ListedSession => {
    const { text: passage, match } = hits.get(target) ?? {};
    return isTrashed(target)
      ? { session: asListed(target), trashed: true, passage, match }
      : { session: target, passage, match };
  };
  const found = [...living, ...trashed.reverse()].filter((target) => hits.has(target));
  const firstOfId = new Set(uniqueBy(found, ({ id }) => id));
  const rows = found.filter((target) => !isTrashed(target) || firstOfId.has(target)).map(rowOf);
  return {
    found: rows.filter(({ session }) => scope.has(session)),
    unreadable: unreadable.map(({ id }) => id),
  };
}

function periodOf({ since, until }: SessionsOptions, now: number): [from: number, to: number] {
  const from = since === undefined ? -Infinity : parseMoment(since, now, 'start', -1);
  const to = until === undefined ? Infinity : parseMoment(until, now, 'end', -1);
  if (from > to) throw new UserError(`--since ${since ?? ''} is later than --until ${until ?? ''}`);
  return [from, to];
}

function scopeOf(options: SessionsOptions, [from, to]: [number, number], inventory: Inventory): Scope {
  const { dir, allProfiles, profile, branch, origin } = options;
  const isInProfile = profileFilter(inventory, profile ?? (allProfiles ? undefined : requireProfile(inventory).name));
  const folder = dir === undefined ? undefined : inventory.probes.resolveProject(dir);
  return {
    has: (session) =>
      isInProfile(session) &&
      session.lastActive >= from &&
      session.lastActive <= to &&
      (folder === undefined || isListedUnder(session, folder)) &&
      (branch === undefined || (session.branch !== undefined && matchesText([branch], session.branch, false))) &&
      (!origin || origin.some((it) => it === session.origin)),
    mayHave: (trashed) =>
      isInProfile(trashed) && (folder === undefined || (trashed.project !== null && isWithin(folder, trashed.project))),
  };
}
