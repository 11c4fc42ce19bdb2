// Actions added up by rule and kind. The terminal, the page and its list of runs all show these.
import { groupBy, sumBy } from './collections.js';
import { folderOf } from './paths.js';
import { type Action, type ActionType, isRoutineWork } from './plan.js';
import { pathsIn } from './step.js';
import type { LoggedAction } from './stored/audit.js';

export interface Tally {
  action: ActionType;
  rule: string | null;
  effect: Action['effect'];
  /** The profile that a copy or a move goes to, or the folder of an export. */
  to?: string;
  /** Whether it makes packs. */
  packs: boolean;
  /** Of a sweep, its files; otherwise the actions. */
  count: number;
  bytes: number;
}

type Counted = Action | LoggedAction;

export interface Tallied<A extends Counted> {
  tally: Tally;
  actions: [A, ...A[]];
}

const typeOf = (it: Counted): ActionType => ('type' in it ? it.type : it.action);
const isBackground = (type: ActionType): boolean => isRoutineWork(type) || type === 'configure';
const routeOf = ({ session, to }: Counted): string => JSON.stringify([session?.id, session?.profile, to]);

export function kindOf(it: Counted): Omit<Tally, 'count' | 'bytes'> {
  const action = typeOf(it);
  return {
    action,
    rule: isBackground(action) ? null : it.rule,
    effect: it.effect,
    to: action === 'export' ? folderOf(pathsIn(it.steps)[0] ?? '') : it.to,
    packs: action === 'archive' && it.steps.some(({ op }) => op === 'pack'),
  };
}

/** The copy that a move starts with counts as a part of the move. */
export function tallies<A extends Counted>(actions: readonly A[]): Tallied<A>[] {
  const moves = new Set(actions.filter((it) => typeOf(it) === 'retire').map(routeOf));
  const own = actions.filter((it) => typeOf(it) !== 'handoff' || !moves.has(routeOf(it)));
  // What a rule asks for comes first.
  own.sort((a, b) => Number(isBackground(typeOf(a))) - Number(isBackground(typeOf(b))));
  return [...groupBy(own, (it) => JSON.stringify(kindOf(it))).values()].map((group) => {
    const kind = kindOf(group[0]);
    const count = kind.action === 'sweep' ? sumBy(group, ({ steps }) => pathsIn(steps).length) : group.length;
    return { tally: { ...kind, count, bytes: sumBy(group, ({ bytes }) => bytes) }, actions: group };
  });
}

/** Whether it changes where a session is, or what the disk holds. The rest is shown only on request. */
export function isWorthNaming({ action }: Pick<Tally, 'action'>): boolean {
  return action === 'expire' || !(isRoutineWork(action) || action === 'unpack');
}
