// The words that every message about the prune limit shares.
import { unique } from '../collections.js';
import { shellQuote } from '../paths.js';
import type { OverLimit, Plan } from '../plan.js';
import type { Policy } from '../policy.js';
import { count } from '../units.js';
import { programFor, withProgram } from './commands.js';

export function countedAmong({ profile, prunes, sessions, withoutArchive }: OverLimit): string {
  const where = `${profile === null ? '' : ` in ${profile}`}${withoutArchive ? ' outside the archive' : ''}`;
  return `${count(prunes, 'prune')} among ${count(sessions, 'session')}${where}`;
}

const DOUBTS = {
  clock: 'Every prune counts, since the clock has leapt by over a year. Check the date first.',
  layout:
    'Every prune counts, since Claude Code may have changed its format and sessions may be misread. See "sessionctl doctor --only unknown-layout" first.',
};

/** Why a limit that usually passes over what merely aged into a rule has not done so. */
export function doubtsBehind(overLimit: readonly OverLimit[], policy: Policy): string[] {
  return unique(overLimit.flatMap(({ doubt }) => doubt ?? [])).map((doubt) =>
    withProgram(DOUBTS[doubt], programFor(policy)),
  );
}

/** The same run again, with leave to pass the limit. */
export function passingCommand({ scope }: Pick<Plan, 'scope'>, policy: Policy): string {
  const flag = (name: string, value: string | undefined): string[] =>
    value === undefined ? [] : [name, shellQuote(value)];
  return [
    programFor(policy),
    'apply',
    ...(scope.savedPlan === undefined ? flag('--rule', scope.rule) : flag('--plan', scope.savedPlan)),
    '--allow-over-limit',
  ].join(' ');
}

export function passingAdvice(plan: Pick<Plan, 'scope' | 'overLimit'>, policy: Policy): string {
  const advice = `If that many are meant to go, run "${passingCommand(plan, policy)}" once.`;
  return [...doubtsBehind(plan.overLimit, policy), advice].join(' ');
}
