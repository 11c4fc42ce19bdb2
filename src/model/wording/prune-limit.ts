// The words that every message about the prune limit shares.
import { shellQuote } from '../paths.js';
import type { Plan } from '../plan.js';
import type { Policy } from '../policy.js';
import { programFor } from './commands.js';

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

export function passingAdvice(plan: Pick<Plan, 'scope'>, policy: Policy): string {
  return `If that many are meant to go, run "${passingCommand(plan, policy)}" once.`;
}
