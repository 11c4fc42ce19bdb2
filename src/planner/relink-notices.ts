import { groupBy } from '../model/collections.js';
import { shellQuote } from '../model/paths.js';
import type { Notice } from '../model/plan.js';
import { count } from '../model/units.js';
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
    const command = `sessionctl relink ${shellQuote(project)} ${shellQuote(projectHere)}`;
    const message = `The rule "${rule}" keeps ${count(group.length, 'session')} of ${project}, in another home. If that project is here now, run: ${command}`;
    return { kind: 'policy', rule, message };
  });
}
