// A plan's actions by rule, with the first few sessions that each removes. It shows no titles: timers keep this text in logs.
import { type Action, ACTION_TRAITS, type ActionType, type Plan } from '../model/plan.js';
import { shortId } from '../model/session.js';
import { pathsIn } from '../model/step.js';
import { isWorthNaming, tallies } from '../model/tallies.js';
import { formatBytes, formatDuration } from '../model/units.js';
import { causeOf, describeWork } from '../model/wording/work.js';
import { aligned, clean, showPath, showText, type Style } from './style.js';

const FEW = 3;

export interface Detail extends Pick<Plan, 'decisions' | 'now'> {
  verbose: boolean;
  isDone: boolean;
}

export function actionLines(actions: readonly Action[], detail: Detail, style: Style): string[] {
  const { bold, dim } = style.colors;
  const shown = tallies(actions).filter(({ tally }) => detail.verbose || isWorthNaming(tally));
  return shown.flatMap(({ tally, actions: group }) => {
    const cause = causeOf(tally);
    const head = showText(describeWork(tally, detail), style);
    const rows = rowsOf(tally.action, group, detail, style);
    return [cause === undefined ? head : `${bold(clean(cause))}: ${head}`, ...rows.map((row) => `  ${dim(row)}`)];
  });
}

function rowsOf(type: ActionType, group: readonly Action[], detail: Detail, style: Style): string[] {
  if (type === 'forget') return group.map(({ profile = '', reason }) => clean(`${profile}: ${reason}`));
  if (!detail.verbose && type !== 'prune') return [];
  if (type === 'sweep') return group.flatMap(({ steps }) => pathsIn(steps)).map((path) => showPath(path, style));
  return ACTION_TRAITS[type].listed ? sessionRows(group, detail, style) : [];
}

function sessionRows(group: readonly Action[], { verbose, decisions, now }: Detail, style: Style): string[] {
  const ages = new Map(decisions.map(({ session }) => [session.id, now - session.lastActive]));
  const shown = verbose || group.length <= FEW + 1 ? group : group.slice(0, FEW);
  const rows = shown.map(({ session, bytes, reason }) => [
    verbose ? (session?.id ?? '') : shortId(session?.id ?? ''),
    clean(session?.profile ?? ''),
    formatDuration(ages.get(session?.id ?? '') ?? 0),
    formatBytes(bytes),
    showPath(session?.project, style),
    verbose ? showText(reason, style) : '',
  ]);
  return [
    ...aligned(rows, [2, 3]),
    ...(shown.length < group.length ? [`… and ${group.length - shown.length} more`] : []),
  ];
}
