import { unique } from '../../model/collections.js';
import { isRemoval } from '../../model/policy.js';
import { count } from '../../model/units.js';
import { at, type Check } from '../check.js';

export const shadowedRule: Check = {
  summary: 'A rule selects sessions, but other rules outrank it on every one',
  level: 'info',
  run: ({ policy, plan }) =>
    policy.rules.filter(isRemoval).flatMap((rule) => {
      const selected = plan.decisions.filter(
        ({ selectedBy, verdict }) => verdict !== 'held' && selectedBy.includes(rule.name),
      );
      if (selected.length === 0 || selected.some(({ verdict }) => verdict === rule.action)) return [];
      const winners = unique(selected.flatMap(({ rule: winner }) => (winner === null ? [] : `"${winner}"`)));
      return {
        message: `The rule "${rule.name}" selects ${count(selected.length, 'session')}, and each is decided by ${winners.join(' or ')} instead.`,
        fix: 'If it is meant to win, put its sessions under "except" in the other rule.',
        ...at(rule),
      };
    }),
};
