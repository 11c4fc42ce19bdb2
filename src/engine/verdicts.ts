import type { Verdict } from '../model/plan.js';
import { isBudget, type Rule, takesBudget } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { decide } from '../planner/plan.js';
import type { Context } from './context.js';
import { type Survey, survey } from './survey.js';

/** The verdicts by session key. A survey of one project is enough, unless its sessions are ranked against others. */
export async function verdictsOf(
  sessions: readonly Session[],
  { policy, inventory, now }: Survey,
  context: Context,
): Promise<Map<string, Verdict>> {
  if ((policy.file === undefined && !inventory.pins?.ids.size) || sessions.length === 0) return new Map();
  // A session that has changed projects is ranked in each of them.
  const needsAll = policy.rules.some(ranksAcrossProjects) || sessions.some(({ formerProjects }) => formerProjects);
  if (needsAll && !inventory.isWhole)
    return verdictsOf(sessions, await survey(context, { unchecked: true, few: true }), context);
  return new Map(decide(policy, inventory, now).map(({ session, verdict }) => [session.key, verdict]));
}

function ranksAcrossProjects(rule: Rule): boolean {
  if (rule.action === 'retain') return rule.last !== undefined && rule.per !== 'project';
  return takesBudget(rule) && isBudget(rule) && rule.per !== 'project';
}
