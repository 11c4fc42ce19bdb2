import type { Found } from '../../model/found.js';
import { offlineStores } from '../../model/wording/offline.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { Finder, type Sought } from '../choosing/find-words.js';
import { periodOf, scopeOf, type ScopeOptions } from '../choosing/scope.js';
import type { Context } from '../context.js';
import { survey, WITHOUT_RULES } from '../survey.js';

export type FindOptions = Sought & Pick<ScopeOptions, 'dir' | 'profile' | 'since' | 'until'> & { limit?: number };

/** Searches every profile, the archive and the trash, but not the session that asks. */
export async function find(context: Context, { limit = 10, ...options }: FindOptions): Promise<Found> {
  const finder = new Finder(options, context);
  const period = periodOf(options, Date.now());
  const surveyed = await survey(context, { ...WITHOUT_RULES, within: options.dir, everyAgent: true });
  const { inventory } = surveyed;
  const scope = scopeOf({ ...options, allProfiles: true }, period, inventory);
  const copies = everyCopy(inventory, (id) => id !== context.places.callingSession).filter(scope.mayHave);
  const { hits, unreadable } = await finder.among(copies, surveyed, limit + 1, (copy) => scope.has(copy.session()));
  inventory.saveCache();
  return { hits: hits.slice(0, limit), hasMore: hits.length > limit, unreadable, offline: offlineStores(inventory) };
}
