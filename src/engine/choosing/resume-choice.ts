// Which session `resume` is about.
import { groupBy, unique } from '../../model/collections.js';
import type { ListedSession } from '../../model/command-results.js';
import { newestFirst, type Session } from '../../model/session.js';
import { offlineStores } from '../../model/wording/offline.js';
import { fitsWord, isListedUnder, notFound } from '../../planner/commands/find-session.js';
import { type TrashedSession, trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { leadingCopy, profileFilter } from './choose-copy.js';
import type { Context } from '../context.js';
import { isTrashed, parseSearch, searchSessions } from './search.js';
import type { Survey } from '../survey.js';
import { asListed } from './trash-rows.js';
import { withNames } from './trashed-titles.js';

export interface Wanted {
  /** An id, the start of one, or a name. */
  session?: string;
  /** The conversation must match each. */
  grep?: readonly string[];
  /** Only this profile's copy. */
  profile?: string;
  /** With neither `session` nor `grep`, this folder's sessions are offered, or all if it has none. */
  dir: string;
}

type Target = Session | TrashedSession;

/** A row for each session that may be meant, newest first. There is at least one. */
export async function candidatesFor(wanted: Wanted, surveyed: Survey, context: Context): Promise<ListedSession[]> {
  const { session: word, grep = [], profile } = wanted;
  const targets = targetsOf(wanted, surveyed);
  const found = grep.length > 0 ? await searchSessions(targets, parseSearch(grep), context) : undefined;
  const matching = targets.filter((target) => found?.hits.has(target) ?? true);
  const rows = [...groupBy(matching, ({ id }) => id).values()].map((copies): ListedSession => {
    const [first, ...others] = copies.flatMap((copy) => (isTrashed(copy) ? [] : copy));
    const shown = first ? leadingCopy([first, ...others], surveyed.backups) : (copies.at(-1) ?? copies[0]);
    const { text: passage, match } = found?.hits.get(shown) ?? {};
    return isTrashed(shown)
      ? { session: asListed(shown), trashed: true, passage, match }
      : { session: shown, passage, match };
  });
  if (rows.length > 0) return rows.sort((a, b) => newestFirst(a.session, b.session));

  const conditions = [
    ...(word === undefined ? [] : [`has the id or name "${word}"`]),
    ...grep.map((pattern) => `matches "${pattern}"`),
  ];
  const unread = unique(found?.unreadable.map(({ id }) => `${id} could not be read`) ?? []);
  throw notFound(
    `no session in ${profile ?? 'a profile'}, the vault or the trash ${conditions.join(' and ') || 'is there to resume'}`,
    [...offlineStores(surveyed.inventory), ...unread],
  );
}

function targetsOf({ session: word, grep = [], profile, dir }: Wanted, { inventory }: Survey): Target[] {
  const isInProfile = profileFilter(inventory, profile);
  const sessions = inventory.sessions.filter(isInProfile);
  const trashed = trashedSessions(inventory).filter(isInProfile);
  if (word !== undefined) {
    const fits = fitsWord(word);
    return sessions.some(fits) ? sessions.filter(fits) : withNames(trashed, [word]).filter(fits);
  }
  if (grep.length > 0) return [...sessions, ...trashed];
  const folder = inventory.probes.resolveProject(dir);
  const unpurged = sessions.filter(({ purged }) => !purged);
  const here = [
    ...unpurged.filter((it) => isListedUnder(it, folder)),
    ...trashed.filter((it) => it.project === folder),
  ];
  return here.length > 0 ? here : unpurged.length > 0 ? unpurged : trashed;
}
