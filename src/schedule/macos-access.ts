import { attempt } from '../model/errors.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import type { SchedulerName } from '../model/stored/last-run.js';
import { timerAccessFix, timerAccessProblem } from '../model/wording/timer-access.js';
import { realPathOrThrow } from '../system/trees.js';

/** What a Mac's owner has to allow before the timer can do its work. No program can ask whether that was done. */
export function accessNotes(
  { policy, places }: { policy: Policy; places: Places },
  { scheduler, node }: { scheduler: SchedulerName; node: string },
  others?: readonly string[],
): string[] {
  const problem = timerAccessProblem(policy, places, others);
  const program = scheduler === 'cron' ? '/usr/sbin/cron' : (attempt(() => realPathOrThrow(node)) ?? node);
  return problem === undefined ? [] : [`${problem} ${timerAccessFix(program)}`];
}
