import { sumBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { Policy, Selector } from '../model/policy.js';
import { count, DAY, formatBytes, formatDuration, HOUR, MINUTE } from '../model/units.js';
import { type Changed, effectiveActions, totalsOf } from './change.js';
import { toJson } from './style.js';

export function sessionsAndTraces(actions: readonly Action[]): string {
  const sessions = actions.filter(({ type }) => type === 'prune').length;
  const traces = sumBy(actions, ({ type, steps }) => (type === 'sweep' ? steps.length : 0));
  if (traces === 0) return count(sessions, 'session');
  return sessions === 0 ? count(traces, 'trace') : `${count(sessions, 'session')} and ${count(traces, 'trace')}`;
}

/** The last lines of `clear` and `prune`. */
export function removalSummary(changed: Changed, { safety }: Policy): string[] {
  const actions = effectiveActions(changed);
  if (actions.length === 0) return ['Nothing was removed.'];
  const { trashedBytes, freedBytes } = totalsOf(changed);
  const [freed, trashed] = [
    actions.filter(({ effect }) => effect === 'freed'),
    actions.filter(({ effect }) => effect === 'trashed'),
  ];
  const stay = `to the trash for ${formatDuration(safety.trashFor)}`;
  return [
    ...(freed.length > 0 ? [`Deleted ${sessionsAndTraces(freed)}, ${formatBytes(freedBytes)}, for good.`] : []),
    ...(trashed.length > 0 ? [`Moved ${sessionsAndTraces(trashed)}, ${formatBytes(trashedBytes)}, ${stay}.`] : []),
  ];
}

export interface Equivalent {
  selectors: readonly Selector[];
  /** How long traces must have lain, if they are swept. */
  traces: number | undefined;
  profile: string | undefined;
  permanent: boolean;
  /** Those of the policy's rules, which a pasted rule must not repeat. */
  takenNames: readonly string[];
}

const exactly = (ms: number): string =>
  ms % DAY === 0 ? `${ms / DAY}d` : ms % HOUR === 0 ? `${ms / HOUR}h` : `${ms / MINUTE}min`;

/** The rules that do what a `prune` command does, as YAML. */
export function equivalentRules({ selectors, traces, profile, permanent, takenNames }: Equivalent): string[] {
  const freeName = (name: string, number = 1): string => {
    const candidate = number === 1 ? name : `${name}-${number}`;
    return takenNames.includes(candidate) ? freeName(name, number + 1) : candidate;
  };
  const scope = profile === undefined ? [] : [`profile: ${toJson(profile)}`];
  const rule = (name: string, fields: readonly string[]): string[] => [
    `  - name: ${freeName(name)}`,
    ...[...fields, ...(permanent ? ['permanent: true'] : [])].map((field) => `    ${field}`),
  ];
  const prunes = selectors.flatMap(({ olderThan, origin }) => {
    const conditions = [
      olderThan === undefined ? 'orphaned: true' : `olderThan: ${exactly(olderThan)}`,
      ...scope,
      ...(origin ? [`origin: [${origin.join(', ')}]`] : []),
    ];
    return rule(olderThan === undefined ? 'orphans' : 'old-sessions', [
      'action: prune',
      `match: { ${conditions.join(', ')} }`,
    ]);
  });
  const sweep =
    traces === undefined
      ? []
      : rule('traces', ['action: sweep', 'what: traces', `olderThan: ${exactly(traces)}`, ...scope]);
  return ['rules:', ...prunes, ...sweep];
}
