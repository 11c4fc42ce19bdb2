// Finds the day on which a verdict changes just because time passes. It runs the planner for each day on which a
// condition such as `olderThan` changes its answer.
import { groupBy, sumBy, unique } from '../../model/collections.js';
import { type Inventory, primaryOf } from '../../model/inventory.js';
import type { Decision, Verdict } from '../../model/plan.js';
import {
  type ArchiveRule,
  handoffTargets,
  isBudget,
  type PruneRule,
  type RetainRule,
  type Rule,
  selectorsOf,
  takesBudget,
} from '../../model/policy.js';
import { changedAt, type Session, storedBytesOf } from '../../model/session.js';
import { endOfDay } from '../../model/units.js';
import { selectPastBudget } from '../../rules/budget.js';
import { nextPruneAt } from '../../rules/next-prune.js';
import { selectRetained } from '../../rules/retain.js';
import { groupsOf } from '../../rules/selection.js';
import { conditionsOf } from '../../rules/selectors.js';
import { type PlanInput, type Ranks, worldOf } from '../../rules/world.js';
import { atRest } from '../forecast/compare-verdicts.js';
import { decisionsOf } from '../decisions.js';
import { simulate } from '../simulation.js';

export interface Turn {
  time: number;
  decision: Decision;
}

type RankingRule = RetainRule | ArchiveRule | PruneRule;

/** By the session's key. A session whose verdict never changes has no entry. With `awaited`, only that verdict counts. */
export function nextChanges(current: readonly Decision[], today: PlanInput, awaited?: Verdict): Map<string, Turn> {
  const inventory = atRest(today.inventory);
  const rules = today.policy.rules.filter((rule) => !isOutOfReach(rule, inventory));
  const input = { ...today, inventory, policy: { ...today.policy, rules } };
  const ranking = rules.filter(ranksSessions);
  const ids = new Set(current.map(({ session }) => session.id));
  const own = inventory.sessions.filter(({ id }) => ids.has(id));
  const rivals = ranking.some(({ per }) => per !== 'project')
    ? inventory.sessions
    : sharingProjectsWith(own, inventory.sessions);

  const open = new Map(current.map(({ session, verdict }) => [session.key, verdict]));
  const forecasts = ranking.some((rule) => dependsOnOtherRules(rule, input))
    ? forecastTogether(rivals, input)
    : forecastApart(own, rivals, input, ({ key }) => open.has(key));
  const turns = new Map<string, Turn>();
  for (const forecast of forecasts) {
    for (const decision of decisionsOf(simulate(forecast, {}), forecast.inventory)) {
      const { key } = decision.session;
      const hasTurned = decision.verdict !== open.get(key) && decision.verdict === (awaited ?? decision.verdict);
      if (hasTurned && open.delete(key)) turns.set(key, { time: forecast.now, decision });
    }
    if (open.size === 0) break;
  }
  return turns;
}

/** For each day that matters to any session, a plan of all the sessions. */
function forecastTogether(sessions: readonly Session[], input: PlanInput): PlanInput[] {
  const days = inOrder(byTurningDay(sessions, input.policy.rules, input, endsOfHolds).keys());
  return days.map((now) => ({ ...input, now, inventory: { ...input.inventory, sessions } }));
}

/** Faster: it ranks the sessions once for each day, and plans only those whose answer or rank has changed. */
function* forecastApart(
  own: readonly Session[],
  rivals: readonly Session[],
  input: PlanInput,
  isOpen: (session: Session) => boolean,
): Generator<PlanInput> {
  const ranking = input.policy.rules.filter(ranksSessions);
  const copies = groupBy(own, ({ id }) => id);
  const ownDays = byTurningDay(own, input.policy.rules, input, endsOfHolds);
  const rankingDays = byTurningDay(rivals, ranking, input);
  let ranks: Ranks = () => false;
  for (const now of inOrder([...ownDays.keys(), ...rankingDays.keys()])) {
    const before = ranks;
    if (rankingDays.has(now)) ranks = ranksAmong(rivals, ranking, { ...input, now });
    const hasMoved = (session: Session): boolean => ranking.some((it) => before(it, session) !== ranks(it, session));
    const turned = [...(ownDays.get(now) ?? []), ...(before === ranks ? [] : own.filter(hasMoved))];
    const sessions = unique(turned.map(({ id }) => copies.get(id) ?? []))
      .filter((ofId) => ofId.some(isOpen))
      .flat();
    if (sessions.length > 0) yield { ...input, now, ranks, inventory: { ...input.inventory, sessions } };
  }
}

function ranksAmong(rivals: readonly Session[], ranking: readonly RankingRule[], input: PlanInput): Ranks {
  const world = worldOf(input, rivals);
  const selected = new Map<Rule, Map<string, Session[]>>();
  for (const rule of ranking) {
    const selections = rule.action === 'retain' ? selectRetained(rule, world) : selectPastBudget(rule, world);
    const sessions = selections.map(({ session }) => session);
    selected.set(
      rule,
      groupBy(sessions, ({ id }) => id),
    );
  }
  // A copy that is only planned ranks as its original does.
  return (rule, { id, key, inProfile }) =>
    (selected.get(rule)?.get(id) ?? []).some((it) => it.key === key || inProfile?.transcript.plannedFrom);
}

/** Whether the rule is a budget that cannot be exceeded, even if every session were copied into every profile. */
function isOutOfReach(rule: Rule, { sessions, profiles }: Inventory): boolean {
  if (!takesBudget(rule) || !isBudget(rule)) return false;
  const { maxCount = Infinity, maxSize, per } = rule;
  const copies = per === 'all' ? profiles.length : 1;
  return (
    copies * sessions.length <= maxCount &&
    (maxSize === undefined || copies * sumBy(sessions, storedBytesOf) <= maxSize)
  );
}

/** The sessions that share a project with one of the given ones, and all copies of them. */
function sharingProjectsWith(given: readonly Session[], all: readonly Session[]): Session[] {
  const projects = new Set(given.flatMap((session) => groupsOf(session, 'project')));
  // A fork decides on its base, whatever its project.
  const ids = new Set(all.filter(({ project, bases }) => projects.has(project) || bases).map(({ id }) => id));
  return all.filter(({ id }) => ids.has(id));
}

function ranksSessions(rule: Rule): rule is RankingRule {
  return isBudget(rule) || (rule.action === 'retain' && rule.last !== undefined);
}

/**
 * Whether other rules can change which sessions this one ranks, as an archive rule does for a budget with `archived:
 * true`.
 */
function dependsOnOtherRules(rule: RankingRule, { policy, inventory }: PlanInput): boolean {
  const targets = new Set(handoffTargets(policy).map((name) => primaryOf(inventory, name)));
  const archives = policy.rules.some(({ action }) => action === 'archive');
  const asksWhere = selectorsOf(rule).some(
    ({ profile = [], backedUpIn, archived }) =>
      backedUpIn !== undefined ||
      (archives && archived !== undefined) ||
      profile.some((name) => targets.has(primaryOf(inventory, name))),
  );
  return asksWhere || (rule.action === 'retain' && rule.per === 'profile' && targets.size > 0);
}

/**
 * The sessions by the day on which a condition changes its answer for them. A key is the end of that day, and today
 * lists every session.
 */
function byTurningDay(
  sessions: readonly Session[],
  rules: readonly Rule[],
  input: PlanInput,
  moreInstantsOf?: typeof endsOfHolds,
): Map<number, readonly Session[]> {
  const conditions = rules.flatMap(selectorsOf).flatMap(conditionsOf);
  const days = new Map<number, Session[]>([[endOfDay(input.now + 1), [...sessions]]]);
  for (const session of sessions) {
    const instants = conditions.flatMap(({ matcher, wanted }) => matcher.turnsAt?.(wanted, session) ?? []);
    for (const instant of unique([...instants, ...(moreInstantsOf?.(session, input) ?? [])])) {
      if (instant < input.now) continue;
      const day = endOfDay(instant + 1);
      if (!days.has(day)) days.set(day, []);
      days.get(day)?.push(session);
    }
  }
  return days;
}

function endsOfHolds(session: Session, input: PlanInput): number[] {
  const { safety, rules } = input.policy;
  const stays = rules.flatMap((rule) => (rule.action === 'retain' ? (rule.archiveAfter ?? []) : []));
  return [
    changedAt(session) + safety.minIdle,
    (session.restoredAt ?? -Infinity) + safety.trashFor,
    nextPruneAt(input),
    ...stays.map((age) => session.lastActive + age),
  ];
}

function inOrder(days: Iterable<number>): number[] {
  return unique(days).sort((a, b) => a - b);
}
