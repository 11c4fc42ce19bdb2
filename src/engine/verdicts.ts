import type { Decision, Verdict } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { decideSome, standsAmongAll } from '../planner/partial-verdicts.js';
import type { Context } from './context.js';
import { type Survey, survey } from './survey.js';

/** The verdicts by session key. After a survey of one project, other projects are read only if they could change one. */
export async function verdictsOf(
  sessions: readonly Session[],
  { policy, inventory, now }: Survey,
  context: Context,
): Promise<Map<string, Verdict>> {
  if ((policy.file === undefined && !inventory.pins?.ids.size) || sessions.length === 0) return new Map();
  const keys = new Set(sessions.map(({ key }) => key));
  const decisions = decideSome(keys, policy, inventory, now);
  // A session that has changed projects is ranked in each of them.
  const isLocal = (decision: Decision): boolean => !decision.session.formerProjects && standsAmongAll(decision, policy);
  if (!inventory.isWhole && !decisions.every(isLocal))
    return verdictsOf(sessions, await survey(context, { unchecked: true, few: true }), context);
  return new Map(decisions.map(({ session, verdict }) => [session.key, verdict]));
}
