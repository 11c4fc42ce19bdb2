import { groupBy, unique } from '../model/collections.js';
import type { Work } from '../model/plan.js';
import { count } from '../model/units.js';
import { effectiveActions, type SurveyedChange } from './change.js';
import { clean, showPath, type Style } from './style.js';

export function relinkLines(
  changed: SurveyedChange<Work>,
  route: Record<'from' | 'to', string>,
  style: Style,
): string[] {
  const actions = effectiveActions(changed);
  const sessions = actions.flatMap(({ session }) => session ?? []);
  const what =
    count(sessions.length, 'session') + (actions.length > sessions.length ? " and the project's memory" : '');
  // One action moves every copy of an id, and names only the first.
  const copies = groupBy(changed.survey.inventory.sessions, ({ id }) => id);
  const profilesOf = (id: string): string => unique(copies.get(id)?.map(({ profile }) => profile) ?? []).join(', ');
  return [
    `${changed.execution ? 'Relinked' : 'Would relink'} ${what} from ${showPath(route.from, style)} to ${showPath(route.to, style)}`,
    ...sessions.map(({ id }) => style.colors.dim(`  ${id}  ${clean(profilesOf(id))}`)),
  ];
}
