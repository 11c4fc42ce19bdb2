// Reading the audit log and the trash, and undoing a run.
import { withPlanNames } from '../inventory/claude/plan-name-masks.js';
import type { LoggedRun } from '../model/audit.js';
import { UserError } from '../model/errors.js';
import type { Work } from '../model/plan.js';
import { relocateRun } from '../model/relocation.js';
import { bearsOnEarlierRuns, type History, isWorthUndoing, planUndo } from '../planner/commands/undo.js';
import { runsNewestFirst } from '../state/audit-reader.js';
import type { Context } from './context.js';
import type { Survey } from './survey.js';
import { todayOf } from './todays-folders.js';

export { readRun, runIds, runsNewestFirst } from '../state/audit-reader.js';

export interface Undo extends Work {
  /** Undefined when no run is left to undo. */
  run: LoggedRun | undefined;
}

/** Without an id: the last run that did more than upkeep and is not undone yet. */
export function undoWork({ places }: Context, id: string | undefined, survey: Survey): Undo {
  const later: LoggedRun[] = [];
  const today = todayOf(survey.inventory, places);
  for (const stored of runsNewestFirst(places.stateDir)) {
    const run = relocateRun(stored, today);
    const history: History = { run, later };
    if (id === undefined ? isWorthUndoing(history) : Number(id) === Number(run.run)) {
      if (run.command === 'undo')
        throw new UserError(`run ${run.run} is an undo. To do its work again, repeat the command that it undid.`);
      return { ...planUndo({ run: withPlanNames(run), later }, survey), run };
    }
    // Years of other actions need not be held in memory.
    later.push({ ...run, actions: run.actions.filter(bearsOnEarlierRuns) });
  }
  if (id !== undefined) throw new UserError(`there is no run ${id}: "sessionctl log" lists the runs`);
  return { actions: [], notices: [], run: undefined };
}
