import { groupBy } from '../../model/collections.js';
import { isRoutineWork } from '../../model/plan.js';
import { count } from '../../model/units.js';
import { countedAmong, passingAdvice } from '../../model/wording/prune-limit.js';
import { quoted, text } from '../../model/wording/text.js';
import type { Check, Observation } from '../check.js';

export const pending: Check = {
  summary: 'The store has drifted from the policy, so `apply` has work to do',
  level: 'info',
  run({ plan, policy }) {
    const { file } = policy;
    if (file === undefined) return [];
    const actions = plan.actions.filter(({ type }) => !isRoutineWork(type));
    const kinds = [...groupBy(actions, ({ type }) => type)].map(([type, group]) => `${type} ${group.length}`);
    const stops = plan.overLimit.map((over): Observation => ({
      level: 'error',
      message: `The next run stops at the safety limit (${over.limit}): it would make ${countedAmong(over)}.`,
      fix: text`Read ${quoted('apply', '--dry-run')}. ${passingAdvice(plan)}`,
      file,
    }));
    if (actions.length === 0) return stops;
    const message = `The policy has ${count(actions.length, 'action')} to carry out: ${kinds.join(', ')}.`;
    return [...stops, { message, fix: text`Run ${quoted('apply')}.`, file }];
  },
};
