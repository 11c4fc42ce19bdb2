import { Sieve } from '../../inventory/search/sieve.js';
import { compareText, groupBy, listOf, unique } from '../../model/collections.js';
import type { SessionList } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { bytesOf, newestFirst, type Origin, type Session } from '../../model/session.js';
import { isPinned } from '../../model/stored/pins.js';
import { offlineStores } from '../../model/wording/offline.js';
import { isListedUnder, profileFilter, requireProfile } from '../../planner/commands/find-session.js';
import { copiesOutsideTrash, everyCopy } from '../../planner/copies/every-copy.js';
import { parseMoment } from '../../policy/moments.js';
import { matchesText } from '../../rules/matchers/globs.js';
import { rankOf, rowOf, worthListing } from '../choosing/copy-rows.js';
import { type Context, hasPins } from '../context.js';
import { parseSearch, searchSessions } from '../choosing/search.js';
import { survey, WITHOUT_RULES } from '../survey.js';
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
  /** Reads nothing. For the trash it goes by the index, which says less than the transcript does. */
  mayHave: (copy: SessionCopy) => boolean;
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
  const { inventory } = surveyed;
  const scope = scopeOf(options, period, inventory);
  const ids = new Set(copiesOutsideTrash(inventory).flatMap((copy) => (scope.mayHave(copy) ? copy.id : [])));
  // The trash is searched, but listed only where it has more of a session that is listed anyway.
  const copies = everyCopy(inventory, (id) => sieve !== undefined || ids.has(id));
  const candidates = copies.filter(scope.mayHave);
  const searched = sieve && (await searchSessions(candidates, sieve.search, context, sieve));
  const matching = searched
    ? candidates.filter((copy) => searched.hits.has(copy))
    : candidates.filter(({ trashed, isSetAside }) => !(trashed && isSetAside));
  const found = worthListing(matching, surveyed)
    .filter((copy) => scope.has(copy.session()))
    .sort((a, b) => ORDERS[sort](a.session(), b.session()) || newestFirst(a.session(), b.session()));
  const shown = found.slice(0, options.limit);

  const verdicts = await verdictsOf(judges ? unique(shown.flatMap(({ owner }) => owner ?? [])) : [], surveyed, context);
  const byId = groupBy(copies, ({ id }) => id);
  const rows = shown.map((copy) => ({
    ...rowOf(copy, searched?.hits.get(copy)),
    ...rankOf(copy, byId.get(copy.id) ?? [], surveyed),
    pinned: (!copy.trashed && isPinned(copy.id, inventory)) || undefined,
    verdict: copy.owner && verdicts.get(copy.owner.key),
  }));
  inventory.saveCache();
  const unreadable = searched?.unreadable.map(({ id }) => id) ?? [];
  return { rows, found: found.length, unreadable, offline: offlineStores(inventory) };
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
  const has = (session: Session): boolean =>
    isInProfile(session) &&
    session.lastActive >= from &&
    session.lastActive <= to &&
    (folder === undefined || isListedUnder(session, folder)) &&
    (branch === undefined || (session.branch !== undefined && matchesText([branch], session.branch, false))) &&
    (!origin || origin.some((it) => it === session.origin));
  const mayBeOfFolder = (project: string | null): boolean =>
    folder === undefined || (project !== null && isWithin(folder, project));
  return {
    has,
    mayHave: (copy) => (copy.trashed ? isInProfile(copy) && mayBeOfFolder(copy.trashed.project) : has(copy.session())),
  };
}
