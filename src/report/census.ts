import type { Amount, Census } from '../model/census.js';
import { count, DAY, formatBytes, YEAR } from '../model/units.js';

const said = ({ count: amount, bytes }: Amount, one: string, several: string, noun = 'session'): string =>
  amount === 0
    ? `No ${noun} ${one}.`
    : `${count(amount, noun)} (${formatBytes(bytes)}) ${amount === 1 ? one : several}.`;

/** A sentence for each choice that `init` offers. */
export function censusSentences({
  all,
  projects,
  named,
  orphaned,
  headless,
  traces,
  ...census
}: Census): Record<'all' | 'named' | 'orphaned' | 'headless' | 'ages' | 'traces', string> {
  const older = (age: number): string => `${census.olderThan(age).count} (${formatBytes(census.olderThan(age).bytes)})`;
  return {
    all:
      all.count === 0
        ? 'No session was found in any profile.'
        : said(all, 'is in 1 project', `are in ${count(projects, 'project')}`),
    named: said(named, 'has a name', 'have a name'),
    orphaned: said(orphaned, 'belongs to a project that is gone', 'belong to projects that are gone'),
    headless: said(headless, 'was run by a script', 'were run by scripts'),
    ages: `Over 30 days old: ${older(30 * DAY)}; over 90: ${older(90 * DAY)}; over a year: ${older(YEAR)}.`,
    traces: said(traces, 'is left by a session that is gone', 'are left by sessions that are gone', 'item'),
  };
}
