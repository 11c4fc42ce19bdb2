import type { Rule, Selector } from '../../model/policy.js';
import { matches } from '../../rules/selectors.js';
import { type World, worldOf } from '../../rules/world.js';
import { at, type Check } from '../check.js';

/** Age, size and the like come true in time, but a misspelt name never does. */
function namesSomething({ project, profile, id, title, branch }: Selector, world: World): boolean {
  const names = { project, profile, id, title, branch };
  return (
    Object.values(names).every((value) => value === undefined) ||
    world.sessions.some((session) => matches(names, session, world) !== false)
  );
}

export const unusedRule: Check = {
  summary: 'A rule names a project, profile, id, title or branch that no session has',
  level: 'info',
  run(examination) {
    const { policy, plan, hasActed } = examination;
    const world = worldOf(examination);
    const isAstray = (rule: Rule): boolean =>
      rule.action !== 'sweep' &&
      plan.unusedRules.includes(rule.name) &&
      !rule.match.some((selector) => namesSomething(selector, world)) &&
      // A rule that has removed its sessions has nothing left to match.
      (rule.action === 'retain' || !hasActed(rule.name));
    return policy.rules.filter(isAstray).map((rule) => ({
      message: `The rule "${rule.name}" matches nothing${rule.action === 'retain' ? ', and so protects nothing' : ''}.`,
      fix: 'Compare its names and paths with "sessionctl sessions". If it is for another machine, give it a "when".',
      ...at(rule),
    }));
  },
};
