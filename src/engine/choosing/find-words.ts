// The conversations that best fit some words, and whose tools did what is asked.
import { excerptOf } from '../../inventory/search/excerpt.js';
import { Indexes } from '../../inventory/search/indexes.js';
import { parseQuery, type Query } from '../../inventory/search/query.js';
import { rank } from '../../inventory/search/rank.js';
import { editedFilter, firstMatchIn, ranFilter, type ToolFilter } from '../../inventory/search/tool-filters.js';
import type { TranscriptIndex } from '../../inventory/search/transcript-index.js';
import { groupBy, memoize, unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Hit } from '../../model/found.js';
import { abbreviateHome } from '../../model/paths.js';
import type { Excerpt } from '../../model/search.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { shortId } from '../../model/session.js';
import { isPinned } from '../../model/stored/pins.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { contains, orderCopies, type Stores } from '../../planner/copies/order.js';
import type { Context } from '../context.js';
import { rankOf, rowOf } from './copy-rows.js';
import { transcriptsOf, withSubagents } from './searchables.js';

export interface Sought {
  words?: readonly string[];
  /** The end of a path, or a glob. A tool must have written to such a file. */
  edited?: readonly string[];
  /** Each must be in a shell command that was run. */
  ran?: readonly string[];
}

interface Match {
  copy: SessionCopy;
  excerpt: Excerpt;
  lacks: string[];
}

export class Finder {
  readonly query: Query;
  private readonly filters: ToolFilter[];
  private readonly indexes: Indexes;

  /** Throws for a search that makes no sense, before anything is read. */
  constructor(
    { words = [], edited = [], ran = [] }: Sought,
    private readonly context: Context,
  ) {
    const { home, cacheDir } = context.places;
    this.query = parseQuery(words);
    this.filters = [...edited.map((path) => editedFilter(path, home)), ...ran.map(ranFilter)];
    const needles = [...this.query.words, ...this.filters.map(({ needle }) => needle)];
    if (needles.length === 0) throw new UserError('give some words to look for');
    const isLikely = (index: TranscriptIndex): boolean => needles.some((needle) => index.entriesWith(needle));
    this.indexes = new Indexes(cacheDir, isLikely);
  }

  /** One copy of each of the best conversations. `counts` is asked only about copies that match. */
  async among(
    copies: readonly SessionCopy[],
    stores: Stores,
    limit: number,
    counts: (copy: SessionCopy) => boolean = () => true,
  ): Promise<{ hits: Hit[]; unreadable: string[] }> {
    const { query, filters, indexes } = this;
    const timeOf = ({ owner, transcript }: SessionCopy): number => owner?.lastActive ?? transcript.mtimeMs;
    const newest = copies.toSorted((a, b) => timeOf(b) - timeOf(a));
    const filesOf = memoize(filters.length > 0 ? withSubagents : transcriptsOf);
    await indexes.load(newest.flatMap(filesOf), this.context.progress);

    const deedsOf = memoize((copy: SessionCopy): string[] | undefined => {
      const deeds: string[] = [];
      for (const filter of filters) {
        let deed: string | undefined;
        for (const file of filesOf(copy)) deed ??= indexes.reading(file, (index) => firstMatchIn(index, filter));
        if (deed === undefined) return undefined;
        deeds.push(filter.kind === 'edit' ? abbreviateHome(deed, this.context.places.home) : deed);
      }
      return deeds;
    });
    const accepts = (copy: SessionCopy): boolean => deedsOf(copy) !== undefined && counts(copy);
    const matches = new Map<string, Match>();
    if (query.words.length > 0) {
      const targets = newest.flatMap((copy) =>
        (filters.length > 0 ? transcriptsOf(copy) : filesOf(copy)).map((file) => ({
          file,
          copy,
          id: copy.id,
          title: copy.owner?.title ?? stores.inventory.texts?.nameOf(copy.id),
        })),
      );
      for (const [{ copy }, fit] of rank(targets, query, { limit, indexes, accepts: (it) => accepts(it.copy) })) {
        const lacks = query.words.flatMap((word) => (fit.found.includes(word) ? [] : word.typed));
        matches.set(copy.id, { copy, excerpt: excerptOf(fit.texts, fit.found), lacks });
      }
    } else {
      const needles = filters.map(({ needle }) => needle);
      for (const copy of newest) {
        if (matches.size >= limit) break;
        if (!matches.has(copy.id) && accepts(copy))
          matches.set(copy.id, { copy, excerpt: excerptOf(deedsOf(copy) ?? [], needles), lacks: [] });
      }
    }
    const isUnread = (copy: SessionCopy): boolean =>
      !matches.has(copy.id) && filesOf(copy).some(({ transcript }) => indexes.unreadable.has(transcript.path));
    const unreadable = indexes.unreadable.size > 0 ? unique(newest.filter(isUnread).map(({ id }) => id)) : [];
    return { hits: hitsOf([...matches.values()], stores), unreadable };
  }
}

/** A hit stands for the first copy in order that has all that the matching one has, which `show` and `resume` take too. */
function hitsOf(matches: readonly Match[], stores: Stores): Hit[] {
  const { inventory, backups } = stores;
  const ids = new Set(matches.map(({ copy }) => copy.id));
  const byId = groupBy(
    everyCopy(inventory, (id) => ids.has(id)),
    ({ id }) => id,
  );
  return matches.map(({ copy: matching, excerpt, lacks }) => {
    const all = byId.get(matching.id) ?? [];
    const hasAll = (it: SessionCopy): boolean =>
      it.transcript.path === matching.transcript.path || contains(it, matching, inventory);
    const copy = orderCopies(all, stores).find(hasAll) ?? matching;
    return {
      ...rowOf(copy),
      ...rankOf(copy, all, stores),
      pinned: (!copy.trashed && isPinned(copy.id, inventory)) || undefined,
      place: copy.place === 'profile' && backups.has(copy.profile) ? 'backup' : copy.place,
      shortId: shortId(copy.id),
      excerpt,
      lacks,
    };
  });
}
