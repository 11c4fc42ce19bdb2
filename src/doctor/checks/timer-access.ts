import { pathsInUse, timerAccessFix, timerAccessProblem } from '../../model/wording/timer-access.js';
import { at, type Check } from '../check.js';

export const timerAccess: Check = {
  summary: 'On macOS, a scheduled run needs a permission to reach a disk or a folder',
  level: 'info',
  needsNoStore: true,
  run({ policy, places, inventory }) {
    const message = timerAccessProblem(policy, places, pathsInUse(inventory));
    if (!policy.schedule || message === undefined) return [];
    return [{ message, fix: timerAccessFix("the timer's node (or cron)"), ...at(policy.schedule) }];
  },
};
