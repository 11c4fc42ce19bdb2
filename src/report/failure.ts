import type { Failure } from '../model/stored/last-run.js';
import { quoted, startedBy, type Text, text } from '../model/wording/text.js';
import { showTime } from './style.js';

const WORDS: Record<Failure['what'], { lead: string; advice: Text }> = {
  run: {
    lead: 'The scheduled run failed',
    advice: text`See ${quoted('apply', '--dry-run')}, then run ${quoted('apply')}.`,
  },
  policy: { lead: 'The scheduled run could not start', advice: text`See ${quoted('validate')}.` },
  report: { lead: 'The regular doctor report failed', advice: 'See "doctor" in the policy.' },
};

/** Its commands are for the policy of the run that failed, whichever the reader has named. */
export function failureText({ what, time, problem, program }: Failure): Text {
  const { lead, advice } = WORDS[what];
  const failure = `${lead} on ${showTime(time)}: ${problem.replace(/\.$/, '')}.`;
  // Another run mends no damage.
  if (problem.includes('doctor"')) return failure;
  // After a stop at the safety limit, a plain "apply" would only stop again.
  const next = problem.includes('--allow-over-limit') ? 'First see what "--dry-run" lists.' : advice;
  return startedBy(program, text`${failure} ${next}`);
}
