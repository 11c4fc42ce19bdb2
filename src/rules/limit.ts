import { groupBy } from '../model/collections.js';
import type { OverLimit } from '../model/plan.js';
import type { PruneRule } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { mayRemove } from './judge.js';
import type { Ruling } from './simulation.js';
import type { Setting } from './world.js';

/** Half of a handful is no sign of a mistake. */
const FEWEST_STOPPED_BY_SHARE = 10;

export function findOverLimit(removed: readonly Ruling[], { policy, inventory }: Setting): OverLimit[] {
  const prunes = removed.filter(({ verdict }) => verdict === 'prune');
  return [...groupBy(prunes, ruleWithOwnLimit)].flatMap(([rule, counted]): OverLimit[] => {
    const limit = rule?.maxPrune ?? policy.safety.maxPrune;
    const name = rule?.name ?? null;
    if ('count' in limit) {
      const over = {
        rule: name,
        profile: null,
        prunes: counted.length,
        sessions: inventory.sessions.length,
        limit: String(limit.count),
      };
      return counted.length > limit.count ? [over] : [];
    }
    return [...groupBy(counted, ({ session }) => session.profile)].flatMap(([profile, group]) => {
      const going = group.map(({ session }) => session);
      const all = inventory.sessions.filter((session) => session.profile === profile);
      // A large archive must not hide that most of what is still in use would go.
      const over = [
        { prunes: going.length, sessions: all.length },
        { prunes: going.filter(isInUse).length, sessions: all.filter(isInUse).length },
      ].find(({ prunes, sessions }) => prunes >= FEWEST_STOPPED_BY_SHARE && prunes / sessions > limit.share);
      return over ? [{ rule: name, profile, ...over, limit: `${Number((limit.share * 100).toFixed(2))}%` }] : [];
    });
  });
}

function isInUse({ standing }: Session): boolean {
  return standing !== 'archived';
}

function ruleWithOwnLimit({ selections, winner }: Ruling): PruneRule | undefined {
  const rules = winner ? [winner, ...selections.filter(mayRemove)].map(({ rule }) => rule) : [];
  return rules.find((rule): rule is PruneRule => rule.action === 'prune' && rule.maxPrune !== undefined);
}
