import { formatDay } from '../model/units.js';
import { describeWork } from '../model/wording/work.js';
import type { Row } from './fate.js';

/** What lies ahead of one session. */
export function outlookOf({ tallies, isStopped, isDue, expiresAt }: Row, now: number): string {
  const steps = tallies.map((it) => describeWork(it, { it: 'it' }));
  const expiry = (time: number): string => (time <= now ? 'at its next start' : `from ${formatDay(time)}`);
  return [
    ...(steps.length > 0 ? [`The next run will ${new Intl.ListFormat('en').format(steps)}.`] : []),
    ...(isStopped ? ['The safety limit stops its prune.'] : []),
    ...(expiresAt === undefined ? [] : [`Claude Code deletes it ${expiry(expiresAt)}.`]),
    ...(expiresAt === undefined && isDue ? ['Claude Code deletes it if it starts before that run.'] : []),
  ].join(' ');
}
