import { shellQuote } from '../model/paths.js';
import type { Plan } from '../model/plan.js';
import type { SurveyedChange } from './change.js';
import { planReport } from './plan.js';
import { aligned, clean, type Style } from './style.js';

const NEXT_STEPS = [
  ['apply', 'carry out the plan above'],
  ['undo', 'and take it back'],
  ['sessions -A -a', 'list every session'],
  ['doctor', 'check the store'],
  ['report', 'see where the space goes'],
];

export function demoLines(made: SurveyedChange<Plan> & { home: string; launcher: string }, style: Style): string[] {
  const launcher = clean(shellQuote(made.launcher));
  return [
    ...planReport(made, { policy: made.survey.policy }, { ...style, home: made.home, program: launcher }),
    '',
    `That was a made-up home in ${clean(made.home)}. Your own sessions were not read.`,
    'Its "try" script runs sessionctl there. Delete the folder when you are done.',
    '',
    ...aligned(NEXT_STEPS.map(([words = '', purpose = '']) => [`  ${launcher} ${words}`, `# ${purpose}`])),
  ];
}
