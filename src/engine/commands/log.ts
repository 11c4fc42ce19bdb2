import { UserError } from '../../model/errors.js';
import type { Places } from '../../model/places.js';
import { tellApartFrom } from '../../model/short-ids.js';
import { isRoutineRun, type LoggedAction, type LoggedRun } from '../../model/stored/audit.js';
import { requireCopy } from '../../planner/copies/find-copies.js';
import { parseMoment } from '../../policy/moments.js';
import { readRun, runIds } from '../../state/audit-reader.js';
import type { Context } from '../context.js';
import { survey, WITHOUT_RULES } from '../survey.js';

export type LogOptions = Partial<
  Record<'run' | 'session' | 'rule' | 'since' | 'until', string> & { limit: number; withoutRoutine: boolean }
>;

type Filter = (action: LoggedAction) => boolean;

/** The matching runs, oldest first. `contextOf` is called only to look up a name, so a faulty policy hides no log. */
export async function log(
  { stateDir }: Places,
  options: LogOptions,
  contextOf: () => Context,
): Promise<{ runs: Iterable<LoggedRun>; isEmpty: boolean }> {
  const { run, limit = Infinity, withoutRoutine = false } = options;
  const isWanted = await filterOf(options, contextOf);
  const ids = runIds(stateDir).filter((id) => Number(id) === Number(run ?? id));
  if (run !== undefined && ids.length === 0) throw new UserError(`there is no run ${run}`);
  const runsOf = (some: readonly string[]): Generator<LoggedRun> =>
    matchingRuns(stateDir, some, isWanted, withoutRoutine);
  if (limit === Infinity) return { runs: runsOf(ids), isEmpty: ids.length === 0 };
  const newest: LoggedRun[] = [];
  for (const logged of runsOf(ids.toReversed())) if (newest.push(logged) === limit) break;
  return { runs: newest.reverse(), isEmpty: ids.length === 0 };
}

/** One run in memory at a time. */
function* matchingRuns(
  stateDir: string,
  ids: readonly string[],
  isWanted: Filter,
  withoutRoutine: boolean,
): Generator<LoggedRun> {
  const seen = new Set<string>();
  for (const id of ids) {
    const logged = readRun(stateDir, id);
    if (!logged || (withoutRoutine && isRoutineRun(logged))) continue;
    const actions = logged.actions.filter(isWanted);
    for (const { session } of logged.actions) if (session) seen.add(session.id);
    tellApartFrom(() => seen);
    if (actions.length > 0) yield { ...logged, actions };
  }
}

async function filterOf({ session, rule, since, until }: LogOptions, contextOf: () => Context): Promise<Filter> {
  const from = since === undefined ? -Infinity : parseMoment(since, Date.now(), 'start', -1);
  const to = until === undefined ? Infinity : parseMoment(until, Date.now(), 'end', -1);
  const prefix = session === undefined ? undefined : await idPrefixOf(session, contextOf);
  return (action) =>
    (prefix === undefined || action.session?.id.startsWith(prefix) === true) &&
    action.rule === (rule ?? action.rule) &&
    Date.parse(action.time) >= from &&
    Date.parse(action.time) <= to;
}

/** The log holds no names, so a name is looked up among the sessions, and then in the trash. */
async function idPrefixOf(word: string, contextOf: () => Context): Promise<string> {
  if (/^[0-9a-f-]+$/i.test(word)) return word.toLowerCase();
  return requireCopy(word, {}, await survey(contextOf(), WITHOUT_RULES)).id;
}
