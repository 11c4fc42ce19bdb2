import { withPlanNames } from '../../state/plan-name-masks.js';
import type { Undo } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import type { LoggedRun } from '../../model/stored/audit.js';
import { relocateRun } from '../../model/stored/relocation.js';
import { quoted, text } from '../../model/wording/text.js';
import { actionName, bearsOnEarlierRuns, type History, isWorthUndoing, planUndo } from '../../planner/commands/undo.js';
import { runsNewestFirst } from '../../state/audit-reader.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { todayOf } from '../current-folders.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export function undo(
  context: Context,
  { run, dryRun }: { run?: string; dryRun?: boolean } = {},
): Promise<Change<Undo>> {
  return change(context, { ...WITHOUT_RULES, command: 'undo', dryRun, everyAgent: true }, (surveyed) =>
    undoWork(context, run, surveyed),
  );
}

/** Without an id: the last run that did more than upkeep and is not undone yet. */
export function undoWork({ places }: Context, id: string | undefined, survey: Survey): Undo {
  const later: LoggedRun[] = [];
  const today = todayOf(survey.inventory, { places, policy: survey.policy });
  for (const stored of runsNewestFirst(places.stateDir)) {
    const run = relocateRun(stored, today);
    const history: History = { run, later };
    if (id === undefined ? isWorthUndoing(history) : Number(id) === Number(run.run)) {
      if (run.command === 'undo')
        throw new UserError(`run ${run.run} is an undo. To do its work again, repeat the command that it undid.`);
      const types = new Map(run.actions.map((logged) => [actionName(run, logged), logged.action]));
      return { ...planUndo({ run: withPlanNames(run), later }, survey), run, types };
    }
    // Years of other actions need not be held in memory.
    later.push({ ...run, actions: run.actions.filter(bearsOnEarlierRuns) });
  }
  if (id !== undefined) throw new UserError(text`there is no run ${id}: ${quoted('log')} lists the runs`);
  return { actions: [], notices: [], run: undefined };
}
