import type { LoggedAction, OutcomeRecord } from '../model/audit.js';
import { attempt, errorMessage } from '../model/errors.js';
import type { Notice } from '../model/plan.js';
import { count } from '../model/units.js';
import { unfinishedRun } from '../state/audit-reader.js';
import { AuditWriter } from '../state/audit-writer.js';
import { syncFolder } from '../state/disk.js';
import { foldersChangedBy } from './perform.js';
import { clearDoomed, clearDrafts, rollBack } from './rollback.js';
import { tasksOf } from './scratch.js';

/** Ends a run that was cut short: takes back each action without an outcome, and clears away hidden files. */
export function recover(stateDir: string): Notice[] {
  const run = unfinishedRun(stateDir);
  if (!run) return [];
  const writer = AuditWriter.resume(stateDir, run);
  const open = run.actions.filter((action) => !action.result).reverse();
  const outcomes = open.map((action) => (action.result = takeBack(action, run.token)));
  for (const folder of foldersChangedBy(open.flatMap(({ steps }) => steps))) attempt(() => syncFolder(folder));
  if (outcomes.length > 0) writer.append(outcomes);

  const problems = outcomes.flatMap(({ detail }) => detail ?? []);
  for (const action of run.actions) {
    try {
      (action.result?.outcome === 'done' ? clearDoomed : clearDrafts)(tasksOf(action, run.token), action);
    } catch (error) {
      problems.push(errorMessage(error));
    }
  }
  writer.append([{ record: 'end' }]);
  const summary = `Run ${run.run} was cut short. ${count(outcomes.filter((it) => it.outcome === 'rolled-back').length, 'unfinished action')} taken back.`;
  return [summary, ...problems.map((problem) => `Left as it is: ${problem}`)].map((message) => ({
    kind: 'interrupted',
    message,
  }));
}

function takeBack(action: LoggedAction, token: string): OutcomeRecord {
  const { number } = action;
  try {
    rollBack(tasksOf(action, token));
    return { record: 'outcome', number, outcome: 'rolled-back' };
  } catch (error) {
    return { record: 'outcome', number, outcome: 'interrupted', detail: errorMessage(error) };
  }
}
