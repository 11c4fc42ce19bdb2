import { groupBy } from '../../model/collections.js';
import { UPKEEP } from '../../model/plan.js';
import { count } from '../../model/units.js';
import { passingAdvice } from '../../model/wording/prune-limit.js';
import type { Check, Observation } from '../check.js';

export const pending: Check = {
  summary: 'The store has drifted from the policy, so `apply` has work to do',
  level: 'info',
  run({ plan, policy }) {
    const { file } = policy;
    if (file === undefined) return [];
    const actions = plan.actions.filter(({ type }) => !UPKEEP.has(type));
    const kinds = [...groupBy(actions, ({ type }) => type)].map(([type, group]) => `${type} ${group.length}`);
    const stops = plan.overLimit.map(({ prunes, sessions, limit, withoutArchive }): Observation => ({
      level: 'error',
      message: `The next run stops at the safety limit (${limit}): it would prune ${prunes} of ${count(sessions, 'session')}${withoutArchive ? ' outside the archive' : ''}.`,
      fix: `Read "sessionctl apply --dry-run". ${passingAdvice(plan, policy)}`,
      file,
    }));
    if (actions.length === 0) return stops;
    const message = `The policy has ${count(actions.length, 'action')} to carry out: ${kinds.join(', ')}.`;
    return [...stops, { message, fix: 'Run "sessionctl apply".', file }];
  },
};
