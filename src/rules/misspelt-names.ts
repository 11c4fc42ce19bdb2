// Finds names in rules that no session has. A condition on age or size may match later; a misspelt name never will.
import { isRemoval, isSessionRule, NAMING_MATCHERS, type Selector, type SessionRule } from '../model/policy.js';
import { matches } from './selectors.js';
import type { World } from './world.js';

export function namesSomething(selector: Selector, world: World): boolean {
  const keys = NAMING_MATCHERS.filter((key) => selector[key] !== undefined);
  const names: Selector = Object.fromEntries(keys.map((key) => [key, selector[key]]));
  return keys.length === 0 || world.sessions.some((session) => matches(names, session, world) !== false);
}

/** The removals with an exception for a project or an id that no session has. A title or a branch may be yet to come. */
export function withIdleExceptions(world: World): SessionRule[] {
  const isIdle = ({ project = [], id = [] }: Selector): boolean =>
    [...project.map((it) => ({ project: [it] })), ...id.map((it) => ({ id: [it] }))].some(
      (name) => !namesSomething(name, world),
    );
  return world.policy.rules.filter(isSessionRule).filter((rule) => isRemoval(rule) && rule.except.some(isIdle));
}
