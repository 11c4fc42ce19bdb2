import { sumBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { Policy, Selector } from '../model/policy.js';
import { count, DAY, formatBytes, formatDuration, HOUR, MINUTE } from '../model/units.js';
import { type Changed, effectiveActions, totalsOf } from './change.js';
import { toJson } from './style.js';
import { expiryNote } from './trash.js';

export function sessionsAndTraces(actions: readonly Action[]): string {
  const sessions = actions.filter(({ type }) => type === 'prune').length;
  const traces = sumBy(actions, ({ type, steps }) => (type === 'sweep' ? steps.length : 0));
  if (traces === 0) return count(sessions, 'session');
  return sessions === 0 ? count(traces, 'trace') : `${count(sessions, 'session')} and ${count(traces, 'trace')}`;
}

/** The last lines of `clear` and `prune`. */
export function removalSummary(changed: Changed, policy: Policy): string[] {
  const actions = effectiveActions(changed);
  if (actions.length === 0) return ['Nothing was removed.'];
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

function freeName(name: string, taken: readonly string[], number = 1): string {
  const candidate = number === 1 ? name : `${name}-${number}`;
  return taken.includes(candidate) ? freeName(name, taken, number + 1) : candidate;
}

export function ruleNameFor({ olderThan }: Selector, takenNames: readonly string[]): string {
  return freeName(olderThan === undefined ? 'orphans' : 'old-sessions', takenNames);
}

/** The rules that do what a `prune` command does, as the items of a YAML list. */
export function equivalentRules({ selectors, traces, profile, permanent, takenNames }: Equivalent): string[] {
  const scope = profile === undefined ? [] : [`profile: ${toJson(profile)}`];
  const rule = (name: string, fields: readonly string[]): string[] => [
    `  - name: ${name}`,
    ...[...fields, ...(permanent ? ['permanent: true'] : [])].map((field) => `    ${field}`),
  ];
  const prunes = selectors.flatMap((selector) => {
    const { olderThan, origin } = selector;
    const conditions = [
      olderThan === undefined ? 'orphaned: true' : `olderThan: ${exactly(olderThan)}`,
      ...scope,
      ...(origin ? [`origin: [${origin.join(', ')}]`] : []),
    ];
    return rule(ruleNameFor(selector, takenNames), ['action: prune', `match: { ${conditions.join(', ')} }`]);
  });
  const sweep =
    traces === undefined
      ? []
      : rule(freeName('traces', takenNames), [
          'action: sweep',
          'what: traces',
          `olderThan: ${exactly(traces)}`,
          ...scope,
        ]);
  return [...prunes, ...sweep];
}
