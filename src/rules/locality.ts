import type { Decision } from '../model/plan.js';
import { isBudget, type Policy, type Rule, selectorsOf } from '../model/policy.js';

function ranksAcrossProjects(rule: Rule): boolean {
  if (rule.action === 'retain') return rule.last !== undefined && rule.per !== 'project';
  return rule.action === 'prune' && isBudget(rule) && rule.per !== 'project';
}

/** Whether a verdict that was reached among the sessions of one project would be the same among all. */
export function standsAmongAll({ session, verdict, selectedBy }: Decision, { rules }: Policy): boolean {
  if (!rules.some(ranksAcrossProjects) || session.running) return true;
  // Whether a backup counts can hang on a budget too.
  const retainsAlone = (rule: Rule): boolean =>
    rule.action === 'retain' && !ranksAcrossProjects(rule) && !selectorsOf(rule).some(({ backedUpIn }) => backedUpIn);
  // A desktop session is held unless a rule that selects it names that origin, which a ranking one may do.
  return (
    (verdict === 'retain' || verdict === 'held') &&
    session.origin !== 'desktop' &&
    rules.some((rule) => selectedBy.includes(rule.name) && retainsAlone(rule))
  );
}
