// Pins act as one retain rule. It is kept out of the policy, so that no check of the policy's text sees it.
import type { RetainRule, Rule } from '../model/policy.js';
import { PIN_RULE } from '../model/stored/pins.js';
import type { PlanInput } from './world.js';

/** The policy's rules, and last the rule that stands for the pins, if there are any. */
export function rulesWithPins({ policy, inventory: { pins } }: Pick<PlanInput, 'policy' | 'inventory'>): Rule[] {
  if (!pins || pins.ids.size === 0) return [...policy.rules];
  const rule: RetainRule = {
    name: PIN_RULE,
    at: { file: pins.folder, line: 1, column: 1 },
    action: 'retain',
    match: [{ id: [...pins.ids] }],
    except: [],
    per: 'all',
  };
  return [...policy.rules, rule];
}
