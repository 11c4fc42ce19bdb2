// Most rules judge a project by its own sessions, so a few verdicts seldom need the whole store.
import { sumBy } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { Decision } from '../model/plan.js';
import { isBudget, type Policy, type Rule, selectorsOf, takesBudget } from '../model/policy.js';
import { type Session, storedBytesOf } from '../model/session.js';
import { groupsOf } from '../rules/selection.js';
import { decide } from './plan.js';

function ranksAcrossProjects(rule: Rule): boolean {
  if (rule.action === 'retain') return rule.last !== undefined && rule.per !== 'project';
  return takesBudget(rule) && isBudget(rule) && rule.per !== 'project';
}

/** Whether a verdict that was reached among the sessions of one project would be the same among all. */
export function standsAmongAll({ session, verdict, selectedBy }: Decision, { rules }: Policy): boolean {
  if (!rules.some(ranksAcrossProjects) || session.running) return true;
  // A budget across projects can change the answer to `backedUpIn`, and can lift the hold on a desktop session.
  const retainsAlone = (rule: Rule): boolean =>
    rule.action === 'retain' && !ranksAcrossProjects(rule) && !selectorsOf(rule).some(({ backedUpIn }) => backedUpIn);
  return (
    (verdict === 'retain' || verdict === 'held') &&
    session.origin !== 'desktop' &&
    rules.some((rule) => selectedBy.includes(rule.name) && retainsAlone(rule))
  );
}

/** Whether the rule is a budget that cannot be exceeded, even if every session were copied into every profile. */
export function isOutOfReach(rule: Rule, { sessions, profiles }: Inventory): boolean {
  if (!takesBudget(rule) || !isBudget(rule)) return false;
  const { maxCount = Infinity, maxSize, per } = rule;
  const copies = per === 'all' ? profiles.length : 1;
  return (
    copies * sessions.length <= maxCount &&
    (maxSize === undefined || copies * sumBy(sessions, storedBytesOf) <= maxSize)
  );
}

/** The sessions that share a project with one of the given ones, and all copies of them. */
export function sharingProjectsWith(given: readonly Session[], all: readonly Session[]): Session[] {
  const projects = new Set(given.flatMap((session) => groupsOf(session, 'project')));
  // A fork decides on its base, whatever its project.
  const ids = new Set(all.filter(({ project, bases }) => projects.has(project) || bases).map(({ id }) => id));
  return all.filter(({ id }) => ids.has(id));
}

/** As `decide` on the whole inventory, for the sessions with those keys. */
export function decideSome(keys: ReadonlySet<string>, policy: Policy, inventory: Inventory, now: number): Decision[] {
  const isWanted = ({ key }: Session): boolean => keys.has(key);
  const ids = new Set(inventory.sessions.filter(isWanted).map(({ id }) => id));
  const copies = inventory.sessions.filter(({ id }) => ids.has(id));
  const among = (sessions: readonly Session[]): Decision[] =>
    decide(policy, { ...inventory, sessions }, now).filter(({ session }) => isWanted(session));

  const local = among(sharingProjectsWith(copies, inventory.sessions));
  const stands =
    local.every((decision) => standsAmongAll(decision, policy)) ||
    policy.rules.filter(ranksAcrossProjects).every((rule) => isOutOfReach(rule, inventory));
  return stands ? local : among(inventory.sessions);
}
