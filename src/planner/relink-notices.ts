import { groupBy } from '../model/collections.js';
import type { Notice } from '../model/plan.js';
import { notice } from '../report/notices/index.js';
import { mayRemove } from '../rules/judge.js';
import type { Ruling } from '../rules/ruling.js';

/** Advises `relink` for a project from another home that a retain rule protects only by its old path. */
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
