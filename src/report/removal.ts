import { sumBy } from '../model/collections.js';
import type { Policy, Selector } from '../model/policy.js';
import { count, DAY, formatBytes, formatDuration, HOUR, MINUTE } from '../model/units.js';
import { type Changed, effectiveActions, totalsOf } from './change.js';
import { toJson } from './style.js';

/** The last line of `clear` and `prune`. */
export function removalSummary(changed: Changed, { safety }: Policy): string[] {
  const actions = effectiveActions(changed);
  const { trashedBytes, freedBytes } = totalsOf(changed);
  const traces = sumBy(actions, ({ type, steps }) => (type === 'sweep' ? steps.length : 0));
  const sessions = count(actions.filter(({ type }) => type === 'prune').length, 'session');
  const what = traces > 0 ? `${sessions} and ${count(traces, 'trace')}` : sessions;
  if (actions.some(({ effect }) => effect === 'freed'))
    return [`Deleted ${what}, ${formatBytes(freedBytes)}, for good.`];
  return [
    `Moved ${what}, ${formatBytes(trashedBytes)}, to the trash, which keeps them for ${formatDuration(safety.trashFor)}.`,
  ];
}

export interface Equivalent {
  selectors: readonly Selector[];
  /** How long traces must have lain, if they are swept. */
  traces: number | undefined;
  profile: string | undefined;
  permanent: boolean;
}

const exactly = (ms: number): string =>
  ms % DAY === 0 ? `${ms / DAY}d` : ms % HOUR === 0 ? `${ms / HOUR}h` : `${ms / MINUTE}min`;

/** The rules that do what a `prune` command does, as YAML. */
export function equivalentRules({ selectors, traces, profile, permanent }: Equivalent): string[] {
  const scope = profile === undefined ? [] : [`profile: ${toJson(profile)}`];
  const rule = (name: string, fields: readonly string[]): string[] => [
    `  - name: ${name}`,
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
