import { sumBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { count, formatBytes, formatDuration } from '../model/units.js';
import { type Changed, effectiveActions, totalsOf } from './change.js';
import { paragraph, type Style } from './style.js';
import { expiryNote } from './trash.js';

export const NOTHING_REMOVED = 'Nothing was removed.';

export function sessionsAndTraces(actions: readonly Action[]): string {
  const sessions = actions.filter(({ type }) => type === 'prune').length;
  const traces = sumBy(actions, ({ type, steps }) => (type === 'sweep' ? steps.length : 0));
  if (sessions + traces === 0 && actions.some(({ type }) => type === 'forget')) return 'what earlier sessions left';
  if (traces === 0) return count(sessions, 'session');
  return sessions === 0 ? count(traces, 'leftover') : `${count(sessions, 'session')} and ${count(traces, 'leftover')}`;
}

/** The last lines of `clear` and `prune`. */
export function removalSummary(changed: Changed, policy: Policy, style: Style): string[] {
  const actions = effectiveActions(changed);
  // An action also fails when its files are gone and its lines are not. Its own line then says so.
  const hasFailed = changed.execution?.results.some(({ outcome }) => outcome === 'failed');
  if (actions.length === 0) return hasFailed ? [] : [NOTHING_REMOVED];
  const { trashedBytes, freedBytes } = totalsOf(changed);
  const [freed, trashed] = [
    actions.filter(({ effect }) => effect === 'freed'),
    actions.filter(({ effect }) => effect === 'trashed'),
  ];
  const stay = `to the trash for ${formatDuration(policy.safety.trashFor)}`;
  return [
    ...(freed.length > 0 ? [`Deleted ${sessionsAndTraces(freed)}, ${formatBytes(freedBytes)}, for good.`] : []),
    ...(trashed.length > 0
      ? [`Moved ${sessionsAndTraces(trashed)}, ${formatBytes(trashedBytes)}, ${stay}.`, ...expiryNote(policy)]
      : []),
  ].flatMap((line) => paragraph(line, '', style));
}
