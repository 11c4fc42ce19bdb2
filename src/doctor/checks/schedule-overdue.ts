import { DAY, formatDuration } from '../../model/units.js';
import { quoted, text } from '../../model/wording/text.js';
import { at, type Check } from '../check.js';

export const scheduleOverdue: Check = {
  summary: 'The policy has a schedule, and a run is more than a day late or has never happened',
  level: 'warn',
  needsNoStore: true,
  run({ policy: { schedule }, timekeeping: { lastRun, dueSince }, now }) {
    if (!schedule) return [];
    if (!lastRun)
      return {
        level: 'info',
        message: 'The policy has a schedule, but has never been applied here.',
        fix: text`Run ${quoted('schedule', 'install')}.`,
        ...at(schedule),
      };
    if (dueSince === undefined || now - dueSince <= DAY) return [];
    return {
      message: `A run has been due for ${formatDuration(now - dueSince)}.`,
      fix: text`${quoted('schedule', 'status')} shows whether the timer is installed and can start.`,
      ...at(schedule),
    };
  },
};
