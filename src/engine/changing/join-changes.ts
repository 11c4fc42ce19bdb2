import type { Work } from '../../model/plan.js';
import type { Change } from './change.js';

/** Two runs of one command, to be reported as one. It keeps the number of the first. */
export function joinChanges<W extends Work>(first: Change<W>, second: Change): Change<W> {
  const executions = [first.execution, second.execution].filter((it) => it !== undefined);
  return {
    survey: second.survey,
    work: {
      ...first.work,
      actions: [...first.work.actions, ...second.work.actions],
      notices: [...first.work.notices, ...second.work.notices],
    },
    execution: {
      run: first.execution?.run ?? second.execution?.run ?? null,
      results: executions.flatMap(({ results }) => results),
      notices: executions.flatMap(({ notices }) => notices),
      stopped: executions.some(({ stopped }) => stopped),
    },
  };
}
