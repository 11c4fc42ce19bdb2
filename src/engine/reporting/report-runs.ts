// The recent runs of the HTML report.
import { readFileSync } from 'node:fs';
import { isRecord } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { RunSummary } from '../../model/overview.js';
import { isRoutineRun, type LoggedAction, type LoggedRun, STOPPED_BY_SIGNAL } from '../../model/stored/audit.js';
import { tallies } from '../../model/tallies.js';
import { isWorthUndoing } from '../../planner/commands/undo.js';
import { runsNewestFirst } from '../../state/audit-reader.js';
import { runLogIn } from '../changing/run-log.js';

const RECENT_RUNS = 10;

const isDone = ({ result }: LoggedAction): boolean => result?.outcome === 'done';
const runUndoneBy = ({ undoes }: LoggedAction): string | undefined => undoes?.split('.')[0];

/** Newest first, without the runs that had only upkeep to do and did it. */
export function recentRuns(stateDir: string): RunSummary[] {
  const limited = runsPastLimit(stateDir);
  const undos: LoggedRun[] = [];
  const runs: RunSummary[] = [];
  for (const run of runsNewestFirst(stateDir)) {
    const summary = summarise(run, undos, limited);
    if (summary.undoes !== null) undos.push(run);
    if (isRoutineRun(run) && summary.stoppedBy === null) continue;
    if (runs.push(summary) === RECENT_RUNS) break;
  }
  return runs;
}

function summarise(logged: LoggedRun, undos: readonly LoggedRun[], limited: ReadonlySet<unknown>): RunSummary {
  const { run, time, command, actions, ended } = logged;
  const done = actions.filter(isDone);
  const skipped = actions.filter(({ result }) => result?.outcome === 'skipped');
  const by = undos.filter((undo) => undo.actions.some((it) => isDone(it) && runUndoneBy(it) === run));
  const wasSignalled = skipped.some(({ result }) => result?.detail === STOPPED_BY_SIGNAL);
  return {
    run,
    time: Date.parse(time),
    command,
    done: tallies(done).map(({ tally }) => tally),
    skipped: skipped.length,
    failed: actions.filter(({ result }) => result).length - done.length - skipped.length,
    stoppedBy: !ended ? 'unfinished' : wasSignalled ? 'signal' : limited.has(run) ? 'limit' : null,
    undoes: actions.map(runUndoneBy).find(Boolean) ?? null,
    undone:
      by.length === 0
        ? null
        : { by: by.map((undo) => undo.run).reverse(), wholly: !isWorthUndoing({ run: logged, later: by }) },
  };
}

/** The audit log has only what a run set out to do. The run log says whether the safety limit kept it from more. */
function runsPastLimit(stateDir: string): Set<unknown> {
  const lines = attempt(() => readFileSync(runLogIn(stateDir), 'utf8').split('\n')) ?? [];
  const entries = lines.map((line) => attempt((): unknown => JSON.parse(line))).filter(isRecord);
  return new Set(entries.filter(({ problem }) => String(problem).startsWith('the safety limit')).map(({ run }) => run));
}
