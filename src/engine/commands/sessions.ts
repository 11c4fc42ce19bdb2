import { compareText, groupBy, listOf, unique } from '../../model/collections.js';
import type { SessionList } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import { bytesOf, newestFirst, type Session } from '../../model/session.js';
import { isPinned } from '../../model/stored/pins.js';
import { offlineStores } from '../../model/wording/offline.js';
import { copiesOutsideTrash, everyCopy } from '../../planner/copies/every-copy.js';
import { rankOf, rowOf, worthListing } from '../choosing/copy-rows.js';
import { type Context, hasPins } from '../context.js';
import { periodOf, scopeOf, type ScopeOptions } from '../choosing/scope.js';
import { grepFor, searchSessions } from '../choosing/search.js';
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

export interface SessionsOptions extends ScopeOptions {
  /** A session must match each. */
  grep?: string | string[];
  tools?: boolean;
  /** False spares the planning, which can take longer than a search. */
  verdicts?: boolean;
  sort?: keyof typeof ORDERS;
  limit?: number;
}

export async function sessions(context: Context, options: SessionsOptions = {}): Promise<SessionList> {
  const { tools = false, sort = 'newest' } = options;
  const patterns = listOf(options.grep);
  if (patterns.length === 0 && tools) throw new UserError('--tools works only with --grep');
  const grep = patterns.length === 0 ? undefined : grepFor(patterns, tools, context);
  const period = periodOf(options, Date.now());
  const judges = options.verdicts !== false && (context.policy.file !== undefined || hasPins(context.places));
  const surveyed = await survey(context, {
    within: options.dir,
    given: options,
    // A verdict can depend on sessions that do not match.
    ...(judges ? { unchecked: true, few: true } : { ...WITHOUT_RULES, narrow: grep?.likely }),
  });
  const { inventory } = surveyed;
  const scope = scopeOf(options, period, inventory);
  const ids = new Set(copiesOutsideTrash(inventory).flatMap((copy) => (scope.mayHave(copy) ? copy.id : [])));
  // The trash is searched, but listed only where it has more of a session that is listed anyway.
  const copies = everyCopy(inventory, (id) => grep !== undefined || ids.has(id));
  const candidates = copies.filter(scope.mayHave);
  const searched = grep && (await searchSessions(candidates, grep, context));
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
