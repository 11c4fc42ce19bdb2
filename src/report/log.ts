import { groupBy, sumBy } from '../model/collections.js';
import type { LogOutput } from '../model/outputs/log.js';
import { shortId } from '../model/session.js';
import { pathsIn } from '../model/step.js';
import { isDoneUpkeep, type LoggedAction, type LoggedRun } from '../model/stored/audit.js';
import { kindOf } from '../model/tallies.js';
import { count, formatBytes } from '../model/units.js';
import { quoted, text } from '../model/wording/text.js';
import { nameOfWork } from '../model/wording/work.js';
import { aligned, clean, paragraph, showPath, showText, showTime, type Style } from './style.js';

const MOST_ALIKE = 10;

export function logOutput({ run, command, policy, stays, actions }: LoggedRun, logged: LoggedAction): LogOutput {
  const { time, action, rule, reason, session, profile = null, bytes, effect, steps, result } = logged;
  const outcome = result?.outcome ?? 'unfinished';
  return {
    run,
    time,
    action,
    rule,
    session: session?.id ?? null,
    paths: pathsIn(steps),
    bytes,
    effect,
    outcome,
    detail: result?.detail,
    reason,
    profile,
    project: session?.project ?? null,
    command,
    policy,
    stays: logged === actions.at(-1) ? stays : undefined,
  };
}

/** The actions that went well, past the first few of each kind and rule. */
function repetitionsIn(actions: readonly LoggedAction[]): Set<LoggedAction> {
  const done = actions.filter(({ result }) => result?.outcome === 'done');
  const alike = groupBy(done, ({ action, rule }) => `${action} ${rule ?? ''}`);
  return new Set([...alike.values()].flatMap((group) => group.slice(MOST_ALIKE)));
}

/**
 * Without `verbose`, upkeep that went well beside other work is only counted, and paths are left out.
 * With `abridged`, so are repetitions.
 */
export function runLines(
  run: LoggedRun,
  { verbose, abridged }: Record<'verbose' | 'abridged', boolean>,
  style: Style,
): string[] {
  const { bold, dim } = style.colors;
  const isBrief = !verbose && !run.actions.every(isDoneUpkeep);
  const isRoutine = (action: LoggedAction): boolean => isBrief && isDoneUpkeep(action);
  const work = run.actions.filter((action) => !isRoutine(action));
  const repetitions = repetitionsIn(abridged ? work : []);
  const shown = work.filter((action) => !repetitions.has(action));
  const rows = aligned(
    shown.map((logged) => {
      const { session, profile = '', rule, bytes, reason, result } = logged;
      return [
        nameOfWork(kindOf(logged)),
        session ? shortId(session.id) : '',
        clean(profile),
        formatBytes(bytes),
        result?.outcome ?? 'unfinished',
        showText(`${rule === null ? '' : `${rule}: `}${result?.detail ?? reason}`, style),
      ];
    }),
    [3],
  );
  const routine = [...groupBy(run.actions.filter(isRoutine), ({ action }) => action)].map(
    ([action, group]) => `${action} ${group.length}`,
  );
  return [
    `${bold(`Run ${run.run}`)}  ${showTime(Date.parse(run.time))}  ${clean(run.command)}  ${dim(`${count(run.actions.length, 'action')}, ${formatBytes(sumBy(work, ({ bytes }) => bytes))}`)}`,
    ...shown.flatMap(({ steps }, at) => [
      `  ${rows[at] ?? ''}`,
      ...(verbose ? pathsIn(steps).map((path) => dim(`    ${showPath(path, style)}`)) : []),
    ]),
    ...(repetitions.size > 0
      ? [showText(text`  … and ${repetitions.size} more; ${quoted('log', '--run', run.run)} lists all.`, style)]
      : []),
    ...(run.stays ?? []).flatMap((place) => paragraph(place, '  ', style)),
    ...(routine.length > 0 ? [dim(`  routine: ${routine.join(', ')}`)] : []),
  ];
}
