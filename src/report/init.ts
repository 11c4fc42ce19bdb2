import type { Amount, Census } from '../model/census.js';
import type { InitFacts } from '../model/command-results.js';
import type { Plan } from '../model/plan.js';
import { count, DAY, formatBytes, YEAR } from '../model/units.js';
import { command } from '../model/wording/text.js';
import type { SurveyedChange } from './change.js';
import { planReport } from './plan.js';
import { clean, commandList, sections, showPath, type Style } from './style.js';

const said = ({ count: amount, bytes }: Amount, one: string, several: string, noun = 'session'): string =>
  amount === 0
    ? `No ${noun} ${one}.`
    : `${count(amount, noun)} (${formatBytes(bytes)}) ${amount === 1 ? one : several}.`;

/** What `init` says of the store, and beside its questions. */
export function censusSentences(
  census: Census,
): Record<'all' | 'named' | 'expiring' | 'orphaned' | 'headless' | 'ages' | 'traces', string> {
  const { all, projects, named, orphaned, headless, traces } = census;
  const older = (age: number): string => `${census.olderThan(age).count} (${formatBytes(census.olderThan(age).bytes)})`;
  return {
    all:
      all.count === 0
        ? 'No session was found in any profile.'
        : said(all, 'is in 1 project', `are in ${count(projects, 'project')}`),
    named: said(named, 'has a name', 'have a name'),
    expiring: `${said(census.olderThan(30 * DAY), 'is over 30 days old', 'are over 30 days old')} By default Claude Code deletes at that age.`,
    orphaned: said(orphaned, 'belongs to a project that is gone', 'belong to projects that are gone'),
    headless: said(headless, 'was run by a script', 'were run by scripts'),
    ages: `Over 90 days old: ${older(90 * DAY)}; over a year: ${older(YEAR)}.`,
    traces: said(traces, 'is left by a session that is gone', 'are left by sessions that are gone', 'file'),
  };
}

/** A person who `wasAsked` has seen the census with the questions. */
export function initLines(made: SurveyedChange<Plan> & InitFacts, wasAsked: boolean, style: Style): string[] {
  const { census, undeclared, survey } = made;
  const facts = Object.values(censusSentences(census)).slice(0, census.all.count > 0 ? undefined : 1);
  return sections(
    wasAsked ? [''] : [style.colors.bold('What is here'), ...facts.map((sentence) => `  ${sentence}`)],
    [`Wrote ${showPath(survey.policy.file, style)}`],
    planReport(made, { policy: survey.policy }, style),
    undeclared.flatMap(({ message, fix }) => [`${style.colors.yellow('!')} ${clean(message)}`, `  ${clean(fix)}`]),
  );
}

const NEXT_STEPS = [
  [command('test'), "check the policy's own examples"],
  [command('apply'), 'carry out the plan above'],
  [command('schedule', 'install'), 'and again every night'],
] as const;

export function nextStepLines(isScheduled: boolean, style: Style): string[] {
  return ['', 'Next:', ...commandList(NEXT_STEPS.slice(0, isScheduled ? -1 : undefined), style)];
}
