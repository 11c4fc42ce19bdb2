// The words that every message about the prune limit shares.
import { unique } from '../collections.js';
import type { OverLimit, Plan } from '../plan.js';
import { count } from '../units.js';
import { command, quoted, sentences, type Text, text } from './text.js';

export function countedAmong({ profile, prunes, sessions, withoutArchive }: OverLimit): string {
  const where = `${profile === null ? '' : ` in ${profile}`}${withoutArchive ? ' outside the archive' : ''}`;
  return `${count(prunes, 'prune')} among ${count(sessions, 'session')}${where}`;
}

const DOUBTS = {
  clock: 'Every prune counts, since the clock has leapt ahead. Check the date first.',
  layout: text`Every prune counts, since Claude Code may have changed its format and sessions may be misread. See ${quoted('doctor', '--only', 'unknown-layout')} first.`,
};

/** Why a limit that usually passes over what merely aged into a rule has not done so. */
export function doubtsBehind(overLimit: readonly OverLimit[]): Text[] {
  return unique(overLimit.flatMap(({ doubt }) => doubt ?? [])).map((doubt) => DOUBTS[doubt]);
}

/** The same run again, with leave to pass the limit. */
export function passingCommand({ scope: { rule, savedPlan } }: Pick<Plan, 'scope'>): Text {
  const part = savedPlan !== undefined ? ['--plan', savedPlan] : rule !== undefined ? ['--rule', rule] : [];
  return command('apply', ...part, '--allow-over-limit');
}

export function passingAdvice(plan: Pick<Plan, 'scope' | 'overLimit'>): Text {
  return sentences(
    ...doubtsBehind(plan.overLimit),
    text`If that many are meant to go, run "${passingCommand(plan)}" once.`,
  );
}
