import { shellQuote } from '../model/paths.js';
import type { Plan } from '../model/plan.js';
import { command } from '../model/wording/text.js';
import type { SurveyedChange } from './change.js';
import { planReport } from './plan.js';
import { clean, commandList, type Style } from './style.js';

const NEXT_STEPS = [
  [command('apply'), 'carry out the plan above'],
  [command('undo'), 'and take it back'],
  [command('sessions', '-A', '-a'), 'list every session'],
  [command('doctor'), 'check the store'],
  [command('report'), 'see where the space goes'],
] as const;

export function demoLines(made: SurveyedChange<Plan> & { home: string; launcher: string }, style: Style): string[] {
  const there = { ...style, home: made.home, program: shellQuote(made.launcher) };
  return [
    ...planReport(made, { policy: made.survey.policy }, there),
    '',
    `That was a made-up home in ${clean(made.home)}. Your own sessions were not read.`,
    'Its "try" script runs sessionctl there. Delete the folder when you are done.',
    '',
    ...commandList(NEXT_STEPS, there),
  ];
}
