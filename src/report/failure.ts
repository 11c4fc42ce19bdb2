import type { Failure } from '../model/stored/last-run.js';
import { PLAIN_PROGRAM, withProgram } from '../model/wording/commands.js';
import { showTime } from './style.js';

const WORDS: Record<Failure['what'], { lead: string; advice: string }> = {
  run: { lead: 'The scheduled run failed', advice: 'See "sessionctl apply --dry-run", then run "sessionctl apply".' },
  policy: { lead: 'The scheduled run could not start', advice: 'See "sessionctl validate".' },
  report: { lead: 'The regular doctor report failed', advice: 'See "doctor" in the policy.' },
};

/** Its commands are for the policy of the run that failed, whichever the reader has named. */
export function failureText({ what, time, problem, program = PLAIN_PROGRAM }: Failure): string {
  const { lead, advice } = WORDS[what];
  // After a stop at the safety limit, a plain "apply" would only stop again.
  const next = problem.includes('--allow-over-limit') ? 'First see what "--dry-run" lists.' : advice;
  return withProgram(`${lead} on ${showTime(time)}: ${problem.replace(/\.$/, '')}. ${next}`, program);
}
