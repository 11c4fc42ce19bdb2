import type { DemoFacts } from '../model/demo.js';
import { lastSegment, shellQuote } from '../model/paths.js';
import type { Plan } from '../model/plan.js';
import { command, type Text } from '../model/wording/text.js';
import type { SurveyedChange } from './change.js';
import { hitLines } from './find.js';
import { planReport } from './plan.js';
import { commandList, paragraph, sections, showText, type Style } from './style.js';

export function demoLines(made: SurveyedChange<Plan> & DemoFacts, style: Style): string[] {
  const { home, launcher, example, words, hits } = made;
  const there = { ...style, home, program: shellQuote(launcher) };
  const typed = (step: Text): string => style.colors.dim(`$ ${showText(step, there)}`);
  const steps = [
    [command('apply'), 'carry out the plan above'],
    [command('find', ...words), 'and find it again, in the archive'],
    [command('undo'), 'take the run back'],
    [command('report'), 'see where the space goes'],
  ] as const;
  return sections(
    [typed(command('apply', '--dry-run')), ...planReport(made, { policy: made.survey.policy }, there)],
    [typed(command('find', ...words, '-n', String(hits.length))), ...hitLines(hits, there)],
    paragraph(
      `That was the default policy on a made-up home in ${home}. Your own sessions were not read. Its "try" script runs sessionctl there, and its ${lastSegment(example)} has every kind of rule. Delete the folder when you are done.`,
      '',
      style,
    ),
    commandList(steps, there),
  );
}
