// Which session `resume` is about.
import { groupBy, unique } from '../../model/collections.js';
import type { ListedSession } from '../../model/command-results.js';
import { newestFirst } from '../../model/session.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { offlineStores } from '../../model/wording/offline.js';
import {
  fitsWord,
  isListedUnder,
  isOfScannedAgent,
  notFound,
  profileFilter,
} from '../../planner/commands/find-session.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { type CopyChoice, nameable } from '../../planner/copies/find-copies.js';
import { orderCopies } from '../../planner/copies/order.js';
import type { Context } from '../context.js';
import type { Survey } from '../survey.js';
import { rowOf } from './copy-rows.js';
import { Finder } from './find-words.js';
import { grepFor, searchSessions } from './search.js';

export interface Wanted extends CopyChoice {
  /** An id, the start of one, or a name. */
  session?: string;
  /** The conversation must match each. */
  grep?: readonly string[];
  /** Words, as for `find`. */
  find?: readonly string[];
  /** With none of those, this folder's sessions are offered, or all if it has none. */
  dir: string;
}

const MOST_HITS = 10;

/** A row for each session that may be meant, best or newest first. There is at least one. */
export async function candidatesFor(wanted: Wanted, surveyed: Survey, context: Context): Promise<ListedSession[]> {
  const { session: word, grep = [], find, profile } = wanted;
  const finder = find && new Finder({ words: find }, context);
  const targets = targetsOf(wanted, surveyed);
  const found = grep.length > 0 ? await searchSessions(targets, grepFor(grep, false, context), context) : undefined;
  const matching = targets.filter((target) => found?.hits.has(target) ?? true);
  const hits = await finder?.among(matching, surveyed, MOST_HITS);
  const rows =
    hits?.hits ??
    [...groupBy(matching, ({ id }) => id).values()]
      .flatMap((copies) => orderCopies(copies, surveyed).slice(0, 1))
      .map((copy) => rowOf(copy, found?.hits.get(copy)))
      .sort((a, b) => newestFirst(a.session, b.session));
  if (rows.length > 0) return rows;

  const conditions = [
    ...(word === undefined ? [] : [`has the id or name "${word}"`]),
    ...grep.map((pattern) => `matches "${pattern}"`),
    ...(find ? [`has any word of "${find.join(' ')}"`] : []),
  ];
  const unread = unique([...(found?.unreadable.map(({ id }) => id) ?? []), ...(hits?.unreadable ?? [])]);
  throw notFound(
    `no session in ${profile ?? 'a profile'}, the archive or the trash ${conditions.join(' and ') || 'is there to resume'}`,
    [...offlineStores(surveyed.inventory), ...unread.map((id) => `${id} could not be read`)],
  );
}

/** Whether a session was named together with a profile that has no copy of it. */
export function isElsewhere(wanted: Wanted, surveyed: Survey): boolean {
  return wanted.session !== undefined && wanted.profile !== undefined && targetsOf(wanted, surveyed).length === 0;
}

function targetsOf({ session: word, grep = [], find, profile, dir }: Wanted, { inventory }: Survey): SessionCopy[] {
  const all = everyCopy(inventory).filter(isOfScannedAgent(inventory)).filter(profileFilter(inventory, profile));
  const [kept, trashed] = [all.filter((it) => !it.trashed), all.filter((it) => it.trashed)];
  if (word !== undefined) {
    const among = (copies: readonly SessionCopy[]): SessionCopy[] => nameable(copies, word).filter(fitsWord(word));
    const found = among(kept);
    return found.length > 0 ? found : among(trashed);
  }
  if (grep.length > 0 || find) return all;
  const folder = inventory.probes.resolveProject(dir);
  const unpurged = kept.filter(({ owner }) => !owner?.purged);
  const here = [
    ...unpurged.filter((it) => isListedUnder(it.session(), folder)),
    ...trashed.filter((it) => it.trashed?.project === folder),
  ];
  return here.length > 0 ? here : unpurged.length > 0 ? unpurged : trashed;
}
