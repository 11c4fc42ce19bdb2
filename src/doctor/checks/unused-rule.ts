import { at, type Check } from '../check.js';

export const unusedRule: Check = {
  summary: 'A rule matches nothing',
  level: 'info',
  run: ({ policy, plan }) =>
    policy.rules
      .filter(({ name }) => plan.unusedRules.includes(name))
      .map((rule) => ({
        message: `The rule "${rule.name}" matches nothing.`,
        fix:
          rule.action === 'retain'
            ? 'Check its paths: a misspelt one protects nothing.'
            : 'That is fine if its time has not come or its work is done. If not, see "sessionctl explain".',
        ...at(rule),
      })),
};
