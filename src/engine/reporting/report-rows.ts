// The HTML report's row for each session, with what the next run and the built-in cleanup do to it.
import { cleanupTimeOf, periodsLeft } from '../../actions/builtin-cleanup-dates.js';
import { groupBy } from '../../model/collections.js';
import type { SessionRow } from '../../model/overview.js';
import type { Action, Decision, Plan, SessionRef } from '../../model/plan.js';
import { bytesOf, mainCopy, newestFirst } from '../../model/session.js';
import type { Tallied } from '../../model/tallies.js';
import { exposedTo } from '../../planner/exposed-sessions.js';
import type { Measurement } from './measure-space.js';
import type { Survey } from '../survey.js';

const placeOf = (session: Pick<SessionRef, 'profile' | 'id'> | undefined): string | undefined =>
  session && `${session.profile}/${session.id}`;

export function sessionRows(
  { inventory }: Survey,
  today: Plan,
  work: readonly Tallied<Action>[],
  { diskBytesOf }: Measurement,
  titles: boolean,
): SessionRow[] {
  const actions = groupBy(today.actions, ({ session }) => placeOf(session));
  const stopped = new Set(today.blocked.map(({ session }) => placeOf(session)));
  const periods = periodsLeft(today.cleanup, inventory);
  const places = new Map(work.flatMap(({ actions: group }, at) => group.map((action) => [action, at] as const)));
  const exposed = today.cleanup.flatMap((outlook) => exposedTo(outlook, today, inventory));
  const due = new Set(exposed.flatMap(({ session, time }) => (time < today.now ? session : [])));

  const rowOf = ({ session, verdict, rule, reason, copiedTo, exportedTo }: Decision): SessionRow => {
    const own = actions.get(placeOf(session)) ?? [];
    const has = (...types: Action['type'][]): boolean => own.some(({ type }) => types.includes(type));
    const hasSafetyCopy = has('protect') || (session.inVault !== undefined && !has('release'));
    const isExposed = session.standing === 'present' && !hasSafetyCopy && !has('prune', 'archive', 'retire');
    const expiresAt = isExposed ? cleanupTimeOf(session, periods.get(session.profile), inventory) : Infinity;
    return {
      id: session.id,
      profile: session.profile,
      project: session.project ?? null,
      title: titles ? session.title : undefined,
      standing: session.standing,
      lastActive: session.lastActive,
      turns: session.turns,
      hasMoreTurns: session.hasMoreTurns,
      bytes: bytesOf(session),
      diskBytes: diskBytesOf(session),
      verdict,
      rule,
      reason,
      ...(mainCopy(session).pack && { isPacked: true }),
      ...(own.length > 0 && { work: own.flatMap((action) => places.get(action) ?? []) }),
      ...(due.has(session) && { isDue: true }),
      ...(stopped.has(placeOf(session)) && { isStopped: true }),
      copiedTo,
      exportedTo,
      ...(expiresAt < Infinity && { expiresAt }),
    };
  };
  return today.decisions.toSorted((a, b) => newestFirst(a.session, b.session)).map(rowOf);
}
