import { groupBy, sumBy } from '../model/collections.js';
import type { LogOutput } from '../model/outputs/log.js';
import { shortId } from '../model/session.js';
import { pathsIn } from '../model/step.js';
import { isDoneUpkeep, type LoggedAction, type LoggedRun } from '../model/stored/audit.js';
import { count, formatBytes } from '../model/units.js';
import { aligned, clean, showPath, showText, showTime, type Style } from './style.js';

export function logOutput({ run, command, policy }: LoggedRun, logged: LoggedAction): LogOutput {
  const { time, action, rule, reason, session, profile = null, bytes, steps, result } = logged;
  const outcome = result?.outcome ?? 'unfinished';
  return {
    run,
    time,
    action,
    rule,
    session: session?.id ?? null,
    paths: pathsIn(steps),
    bytes,
    outcome,
    detail: result?.detail,
    reason,
    profile,
    project: session?.project ?? null,
    command,
    policy,
  };
}

/** Without `verbose`, upkeep that went well beside other work is only counted, and paths are left out. */
export function runLines(run: LoggedRun, verbose: boolean, style: Style): string[] {
  const { bold, dim } = style.colors;
  const isBrief = !verbose && !run.actions.every(isDoneUpkeep);
  const isRoutine = (action: LoggedAction): boolean => isBrief && isDoneUpkeep(action);
  const shown = run.actions.filter((action) => !isRoutine(action));
  const rows = aligned(
    shown.map(({ action, session, profile = '', rule, bytes, reason, result }) => [
      action,
      session ? shortId(session.id) : '',
      clean(profile),
      formatBytes(bytes),
      result?.outcome ?? 'unfinished',
      showText(`${rule === null ? '' : `${rule}: `}${result?.detail ?? reason}`, style),
    ]),
    [3],
  );
  const routine = [...groupBy(run.actions.filter(isRoutine), ({ action }) => action)].map(
    ([action, group]) => `${action} ${group.length}`,
  );
  return [
    `${bold(`Run ${run.run}`)}  ${showTime(Date.parse(run.time))}  ${clean(run.command)}  ${dim(`${count(run.actions.length, 'action')}, ${formatBytes(sumBy(shown, ({ bytes }) => bytes))}`)}`,
    ...shown.flatMap(({ steps }, at) => [
      `  ${rows[at] ?? ''}`,
      ...(verbose ? pathsIn(steps).map((path) => dim(`    ${showPath(path, style)}`)) : []),
    ]),
    ...(routine.length > 0 ? [dim(`  upkeep: ${routine.join(', ')}`)] : []),
  ];
}
