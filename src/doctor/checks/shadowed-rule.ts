import { once, unique } from '../../model/collections.js';
import type { Decision } from '../../model/plan.js';
import { isRemoval, type Rule } from '../../model/policy.js';
import { count, YEAR } from '../../model/units.js';
import { decide } from '../../planner/plan.js';
import { at, type Check } from '../check.js';

const FAR_AHEAD = 50 * YEAR;

function selectedBy({ name }: Rule, decisions: readonly Decision[]): Decision[] {
  return decisions.filter((decision) => decision.verdict !== 'held' && decision.selectedBy.includes(name));
}

export const shadowedRule: Check = {
  summary: 'A rule selects sessions, but other rules outrank it on every one, and always have and will',
  level: 'info',
  run({ policy, inventory, now, plan, hasActed }) {
    const eventually = once(() => decide(policy, inventory, now + FAR_AHEAD));
    // A retain rule with `last` stops protecting a session when newer ones arrive.
    const rolling = policy.rules.flatMap((rule) =>
      rule.action === 'retain' && rule.last !== undefined ? rule.name : [],
    );
    return policy.rules.filter(isRemoval).flatMap((rule) => {
      const mayWin = ({ verdict, rule: winner }: Decision): boolean =>
        verdict === rule.action || rolling.includes(winner ?? '');
      const selected = selectedBy(rule, plan.decisions);
      if (selected.length === 0 || selected.some(mayWin)) return [];
      // After each run, all that is left of a working rule's sessions is what others protect.
      if (hasActed(rule.name) || selectedBy(rule, eventually()).some(mayWin)) return [];
      const winners = unique(selected.flatMap(({ rule: winner }) => (winner === null ? [] : `"${winner}"`)));
      return {
        message: `The rule "${rule.name}" selects ${count(selected.length, 'session')}, and each is decided by ${winners.join(' or ')} instead.`,
        fix: 'If it is meant to win, put its sessions under "except" in the other rule.',
        ...at(rule),
      };
    });
  },
};
