import type { Rule } from '../../model/policy.js';
import { quoted, text } from '../../model/wording/text.js';
import { namesSomething, withIdleExceptions } from '../../rules/misspelt-names.js';
import { worldOf } from '../../rules/world.js';
import { at, type Check } from '../check.js';

const FIX = text`Compare its names and paths with ${quoted('sessions')}. If it is for another machine, give it a "when".`;

export const unusedRule: Check = {
  summary: 'A rule has a name, such as that of a project, that no session has',
  level: 'info',
  run(examination) {
    const { policy, plan, hasActed } = examination;
    const world = worldOf(examination);
    const matchesNothing = (rule: Rule): boolean =>
      rule.action !== 'sweep' &&
      plan.unusedRules.includes(rule.name) &&
      !rule.match.some((selector) => namesSomething(selector, world)) &&
      // A rule that has removed its sessions has nothing left to match.
      (rule.action === 'retain' || !hasActed(rule.name));
    return [
      ...policy.rules.filter(matchesNothing).map((rule) => ({
        message: `The rule "${rule.name}" matches nothing${rule.action === 'retain' ? ', and so protects nothing' : ''}.`,
        fix: FIX,
        ...at(rule),
      })),
      ...withIdleExceptions(world).map((rule) => ({
        message: `An exception of "${rule.name}" names a project or an id that no session has, and so spares nothing.`,
        fix: FIX,
        ...at(rule),
      })),
    ];
  },
};
