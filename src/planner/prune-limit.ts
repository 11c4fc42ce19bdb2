// The prune limit: it stops the rules that would prune more sessions than their owner can have expected.
import { isClockInDoubt } from '../actions/expire-trash.js';
import { groupBy, once } from '../model/collections.js';
import type { OverLimit } from '../model/plan.js';
import type { PruneLimit } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { isExpected } from '../model/stored/prune-limit-baseline.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { PlanInput } from '../rules/world.js';
import { accountableRule, type Limits, simulate } from './simulation.js';

/** A percentage applies only from this many prunes on. */
const FEWEST_STOPPED_BY_SHARE = 10;

export interface LimitedOutcome {
  outcome: Outcome;
  overLimit: OverLimit[];
  stopped: Limits['stopped'];
}

interface Excess {
  over: OverLimit;
  counted: readonly Ruling[];
}

interface Surprises {
  /** When set, every prune counts as a surprise. */
  doubt: () => OverLimit['doubt'];
  has: (ruling: Ruling) => boolean;
}

/** Plays the rules again without those that go over a limit, until what is left is within all limits. */
export function withinLimits(unlimited: Outcome, input: PlanInput, only: string | undefined): LimitedOutcome {
  const surprises = surprisesFor(input);
  const overLimit: OverLimit[] = [];
  const stopped = new Set<string | null>();
  for (let outcome = unlimited; ; outcome = simulate(input, { only, stopped })) {
    const excesses = findExcesses(outcome.removed, input, surprises);
    if (excesses.length === 0) return { outcome, overLimit, stopped };
    for (const { over, counted } of excesses) {
      overLimit.push(over);
      for (const ruling of counted) stopped.add(accountableRule(ruling)?.name ?? null);
    }
  }
}

function findExcesses(removed: readonly Ruling[], input: PlanInput, surprises: Surprises): Excess[] {
  const { safety } = input.policy;
  const prunes = removed.filter(({ verdict }) => verdict === 'prune');
  const byLimit = groupBy(prunes, (ruling) => {
    const rule = accountableRule(ruling);
    return rule?.maxPrune ? rule : undefined;
  });
  return [...byLimit].flatMap(([rule, all]) => {
    const excessesAmong = (counted: readonly Ruling[]): Excess[] =>
      excessesOver(rule?.maxPrune ?? safety.maxPrune, rule?.name ?? null, counted, input);
    const excesses = excessesAmong(all);
    const isHardCap = rule !== undefined || safety.statesMaxPrune;
    // Finding out which prunes are surprises takes a second simulation, so it is done only near a limit.
    if (isHardCap || excesses.length === 0) return excesses;
    const doubt = surprises.doubt();
    if (doubt === undefined) return excessesAmong(all.filter(surprises.has));
    return excesses.map(({ over, counted }) => ({ over: { ...over, doubt }, counted }));
  });
}

function excessesOver(
  limit: PruneLimit,
  rule: string | null,
  counted: readonly Ruling[],
  { inventory }: PlanInput,
): Excess[] {
  if ('count' in limit) {
    const [prunes, sessions] = [counted.length, inventory.sessions.length];
    const over = { rule, profile: null, prunes, sessions, limit: String(limit.count) };
    return prunes > limit.count ? [{ over, counted }] : [];
  }
  return [...groupBy(counted, ({ session }) => session.profile)].flatMap(([profile, group]) => {
    const going = group.map(({ session }) => session);
    const all = inventory.sessions.filter((session) => session.profile === profile);
    // A large archive must not hide that most of what is still in use would go.
    const amounts = [
      { prunes: going.length, sessions: all.length },
      { prunes: going.filter(isInUse).length, sessions: all.filter(isInUse).length, withoutArchive: true as const },
    ].find(({ prunes, sessions }) => prunes >= FEWEST_STOPPED_BY_SHARE && prunes / sessions > limit.share);
    const share = `${Number((limit.share * 100).toFixed(2))}%`;
    return amounts ? [{ over: { rule, profile, ...amounts, limit: share }, counted: group }] : [];
  });
}

function isInUse({ standing }: Session): boolean {
  return standing !== 'archived';
}

/** Every prune is a surprise, except that of a session which merely aged into a rule. */
function surprisesFor(input: PlanInput): Surprises {
  const { inventory } = input;
  const baseline = once(() => inventory.baseline?.());
  const doubt = once((): OverLimit['doubt'] => {
    // A wrong clock is still wrong once the trash time has passed.
    if (isClockInDoubt(input) || (baseline()?.time ?? Infinity) < (inventory.clockJumpedAt ?? -Infinity))
      return 'clock';
    return baseline()?.isLayoutInDoubt ? 'layout' : undefined;
  });
  const prunedAnyway = once(() => prunedWithFoldersPresent(input));
  const has = ({ session, winner }: Ruling): boolean =>
    !winner ||
    !isExpected(session, baseline()) ||
    (session.directory === 'deleted' && !prunedAnyway().has(session.key));
  return { doubt, has };
}

/** What would be pruned if no project folder were missing. A missing one can match a prune rule or lift a retain rule. */
function prunedWithFoldersPresent(input: PlanInput): Set<string> {
  const sessions = input.inventory.sessions.map((session): Session =>
    session.directory === 'deleted' ? { ...session, directory: 'present', missingSince: undefined } : session,
  );
  const { removed } = simulate({ ...input, inventory: { ...input.inventory, sessions } }, {});
  return new Set(removed.flatMap(({ verdict, session }) => (verdict === 'prune' ? session.key : [])));
}
