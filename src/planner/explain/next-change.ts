// The day on which time alone changes a verdict. It asks the planner itself, at each day on which anything turns.
import { unique } from '../../model/collections.js';
import type { Decision } from '../../model/plan.js';
import { isBudget, type PruneRule, type RetainRule, type Rule, selectorsOf } from '../../model/policy.js';
import { changedAt, type Session } from '../../model/session.js';
import { endOfDay } from '../../model/units.js';
import { conditionsOf } from '../../rules/selectors.js';
import type { PlanInput } from '../../rules/world.js';
import { atRest } from '../forecast/compare-verdicts.js';
import { decide } from '../plan.js';

export interface Turn {
  time: number;
  decision: Decision;
}

/** By the session's key. A session whose verdict never changes has no entry. */
export function nextChanges(current: readonly Decision[], input: PlanInput): Map<string, Turn> {
  const { policy, inventory, now } = input;
  const ranking = policy.rules.filter(ranksSessions);
  const ids = new Set(current.map(({ session }) => session.id));
  const own = inventory.sessions.filter(({ id }) => ids.has(id));
  const rivals = rivalsOf(own, ranking, inventory.sessions);
  const isEntangled = ranking.some(dependsOnOtherRules);
  const instants = [
    now,
    ...(isEntangled ? rivals : own).flatMap((session) => [
      ...turningPoints(session, policy.rules),
      ...endsOfHolds(session, input),
    ]),
    ...rivals.flatMap((session) => turningPoints(session, ranking)),
  ];
  const days = unique(instants.flatMap((instant) => (instant >= now ? endOfDay(instant + 1) : []))).sort(
    (a, b) => a - b,
  );

  const resting = atRest({ ...inventory, sessions: rivals });
  const open = new Map(current.map(({ session, verdict }) => [session.key, verdict]));
  const turns = new Map<string, Turn>();
  for (const time of days) {
    if (open.size === 0) break;
    for (const decision of decide(policy, resting, time)) {
      const { key } = decision.session;
      if (open.has(key) && open.get(key) !== decision.verdict && open.delete(key)) turns.set(key, { time, decision });
    }
  }
  return turns;
}

function ranksSessions(rule: Rule): rule is RetainRule | PruneRule {
  return isBudget(rule) || (rule.action === 'retain' && rule.last !== undefined);
}

/** The sessions themselves, and all that can compete with them for a place. */
function rivalsOf(
  own: readonly Session[],
  ranking: readonly (RetainRule | PruneRule)[],
  all: readonly Session[],
): readonly Session[] {
  if (ranking.length === 0) return own;
  if (ranking.some(({ per }) => per !== 'project')) return all;
  const projects = new Set(own.map(({ project }) => project));
  return all.filter(({ project }) => projects.has(project));
}

/** Whether what other rules copy, move or archive can change who competes. */
function dependsOnOtherRules(rule: RetainRule | PruneRule): boolean {
  const asksWhere = selectorsOf(rule).some(
    ({ profile, backedUpIn, archived }) => (profile ?? backedUpIn ?? archived) !== undefined,
  );
  return asksWhere || (rule.action === 'retain' && rule.per === 'profile');
}

function turningPoints(session: Session, rules: readonly Rule[]): number[] {
  const conditions = rules.flatMap(selectorsOf).flatMap(conditionsOf);
  return conditions.flatMap(({ matcher, wanted }) => matcher.turnsAt?.(wanted, session) ?? []);
}

function endsOfHolds(session: Session, { policy: { safety } }: PlanInput): number[] {
  return [changedAt(session) + safety.minIdle, (session.restoredAt ?? -Infinity) + safety.trashFor];
}
