import { groupBy } from '../model/collections.js';
import type { Notice } from '../model/plan.js';
import { notice } from '../report/notices/index.js';
import { mayRemove } from '../rules/judge.js';
import type { Ruling } from '../rules/ruling.js';

/** For projects from another home whose sessions would go, had a retain rule not named their path. */
export function relinkNotices(remaining: readonly Ruling[]): Notice[] {
  const spared = remaining.flatMap(({ session: { project, projectHere }, verdict, winner, selections }) =>
    project && projectHere && verdict === 'retain' && winner?.selector.project && selections.some(mayRemove)
      ? { project, projectHere, rule: winner.rule.name }
      : [],
  );
  return [...groupBy(spared, ({ project }) => project).values()].map((group) => {
    const [{ project, projectHere, rule }] = group;
    return notice('project-of-another-home', { rule, sessions: group.length, project, projectHere });
  });
}
