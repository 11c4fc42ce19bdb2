import { StayingSessions } from '../actions/copies/staying-sessions.js';
import { removedBy } from '../actions/new-action.js';
import { planVault } from '../actions/safety-copy.js';
import { planSweeps } from '../actions/sweep.js';
import { findOldWorktrees } from '../actions/takeover-sweep.js';
import { planTakeover, planUpkeep } from '../agents/upkeep.js';
import type { Inventory } from '../model/inventory.js';
import type { Action, Decision, Plan, SessionRef } from '../model/plan.js';
import { isBudget, isSessionRule, type Policy } from '../model/policy.js';
import type { Outcome } from '../rules/ruling.js';
import { selectMatching } from '../rules/selection.js';
import { type PlanInput, planInputOf, worldOf } from '../rules/world.js';
import { projectFoldersWrittenBy } from './builder/empty-projects.js';
import { buildActions } from './builder/index.js';
import { planMarkers } from './builder/markers.js';
import { decisionsOf } from './decisions.js';
import { exportNotices, planExports } from './export-rules.js';
import { exceptionNotices, planNotices, policyNotices } from './notices.js';
import { withinLimits } from './prune-limit.js';
import { planRuleRemovals } from './removal-rules.js';
import { expireUnretained, retainedInTrash } from './retained-in-trash.js';
import { isStopped, type Limits, simulate } from './simulation.js';

export interface PlanOptions {
  /** Plan only this rule's actions. Every protection still holds. */
  only?: string;
  allowOverLimit?: boolean;
  /** A person will read the plan, so it lists old worktrees, which takes a walk through them. */
  isPreview?: boolean;
}

/** What the policy does to the inventory at the time `now`. It reads no clock and changes nothing. */
export function plan(
  policy: Policy,
  inventory: Inventory,
  now: number,
  { only, allowOverLimit, isPreview }: PlanOptions = {},
): Plan {
  const input = planInputOf(policy, inventory, now);
  const outcome = simulate(input, { only });
  const whole = assemble(outcome, input, { only });
  const limited = allowOverLimit ? undefined : withinLimits(outcome, input, only);
  const allowed = limited?.overLimit.length ? assemble(limited.outcome, input, { ...limited, only }) : whole;
  const decisions = decisionsOf(outcome, inventory);
  const isTakenOver = allowed.cleanup.some(({ formerDays }) => formerDays !== null);
  const listsWorktrees =
    isTakenOver && (isPreview === true || allowed.actions.some(({ type }) => type === 'configure'));
  return {
    ...allowed,
    notices: [...allowed.notices, ...policyNotices(decisions, input, only)],
    worktrees: listsWorktrees ? findOldWorktrees(input) : undefined,
    now,
    decisions,
    scope: { rule: only },
    overLimit: limited?.overLimit ?? [],
    blocked: allowed === whole ? [] : prunesMissingFrom(allowed.actions, whole.actions),
    unusedRules: findUnused(outcome, whole.actions, input).filter((name) => name === (only ?? name)),
  };
}

/** The verdicts alone, without working out the actions. */
export function decide(policy: Policy, inventory: Inventory, now: number): Decision[] {
  return decisionsOf(simulate(planInputOf(policy, inventory, now), {}), inventory);
}

function assemble(
  outcome: Outcome,
  input: PlanInput,
  { only, stopped }: Limits,
): Pick<Plan, 'actions' | 'notices' | 'cleanup'> {
  const { removed, remaining, copies } = outcome;
  const { inventory, policy } = input;
  const isWhole = only === undefined;
  const staying = new StayingSessions(remaining.map(({ session }) => session));
  const takeover = planTakeover(input, outcome, only);
  const expiry = isWhole ? expireUnretained(input) : { drafts: [], notices: [] };
  const exports = planExports(outcome, input);
  const removals = planRuleRemovals(outcome, { staying, exports, expiries: expiry.drafts }, input, { only, stopped });
  const { protects, releases } = planVault(outcome, input, only);
  // When the limit stops a prune, a retain rule may be at fault, so that session keeps its safety copy too.
  const stoppedPlaces = new Set(remaining.flatMap((it) => (isStopped(it, stopped) ? placeOf(it.session) : [])));
  const onSessions = [
    ...takeover.actions,
    ...exports.drafts,
    ...copies,
    ...planUpkeep((upkeep) => upkeep.planMemoryMerges?.([...removed, ...remaining], input, only)),
    ...protects,
    ...removals.drafts,
    ...(isWhole ? releases.filter(({ session }) => !stoppedPlaces.has(placeOf(session))) : []),
  ];
  const sweeps = policy.rules.filter((rule) => rule.action === 'sweep').filter(({ name }) => name === (only ?? name));
  const earlier = [...expiry.drafts, ...removals.drafts];
  const onHistories = planUpkeep((upkeep) => upkeep.planHistorySweeps?.(sweeps, earlier, input));
  // An empty project folder is no leftover once a copy arrives in it.
  const claimed = new Set([
    ...removedBy([...earlier, ...onHistories]),
    ...projectFoldersWrittenBy(onSessions, inventory),
  ]);
  const onLeftovers = planSweeps(sweeps, input, staying, claimed, isWhole ? takeover.standIns : undefined);
  const drafts = [...onSessions, ...onHistories, ...onLeftovers];
  return {
    // Expiry comes first, since it makes room for the rest.
    actions: buildActions([...expiry.drafts, ...planMarkers(drafts, input, !isWhole), ...drafts], inventory),
    notices: [
      ...planNotices(remaining, input),
      ...exceptionNotices(removed, input),
      ...exportNotices(outcome, input),
      ...removals.notices,
      ...expiry.notices,
    ],
    cleanup: takeover.outlooks,
  };
}

function placeOf(session: Pick<SessionRef, 'profile' | 'id'> | undefined): string {
  return `${session?.profile ?? ''}/${session?.id ?? ''}`;
}

function prunesMissingFrom(allowed: readonly Action[], whole: readonly Action[]): Action[] {
  const pruned = new Set(allowed.flatMap(({ type, session }) => (type === 'prune' ? placeOf(session) : [])));
  return whole.filter(({ type, session }) => type === 'prune' && !pruned.has(placeOf(session)));
}

/** A budget that sessions count against is in use, even while nothing is past it. */
function findUnused({ removed, remaining }: Outcome, actions: readonly Action[], input: PlanInput): string[] {
  const used = new Set(actions.map(({ rule, type }) => (['sweep', 'forget', 'pack'].includes(type) ? rule : null)));
  for (const { rule } of retainedInTrash(input)) used.add(rule);
  for (const { selections } of [...removed, ...remaining]) for (const { rule } of selections) used.add(rule.name);
  return input.policy.rules
    .filter(
      (rule) =>
        !used.has(rule.name) &&
        !(isBudget(rule) && isSessionRule(rule) && selectMatching(rule, worldOf(input)).length > 0),
    )
    .map(({ name }) => name);
}
