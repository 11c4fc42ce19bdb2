// A plan's actions by rule, with the first few sessions of each. It shows no titles: timers keep this text in logs.
import { groupBy, sumBy } from '../model/collections.js';
import { folderOf } from '../model/paths.js';
import { type Action, type ActionType, type Decision, UPKEEP } from '../model/plan.js';
import { shortId } from '../model/session.js';
import { pathsIn } from '../model/step.js';
import { count, formatBytes, formatDuration } from '../model/units.js';
import { aligned, clean, showPath, showText, type Style } from './style.js';

const FEW = 3;

type Group = readonly [Action, ...Action[]];

export interface Detail {
  verbose: boolean;
  decisions: readonly Decision[];
  /** The time that the plan is for. */
  now: number;
}

const bytesIn = (group: readonly Action[]): string => formatBytes(sumBy(group, ({ bytes }) => bytes));
const itemsIn = (group: readonly Action[]): string => count(group.flatMap(({ steps }) => steps).length, 'item');

const makesPack = ({ steps }: Action): boolean => steps.some(({ op }) => op === 'pack');

function headline(group: Group, style: Style): string {
  const [{ type, to = '', effect, steps }] = group;
  const sessions = count(group.length, 'session');
  const fate = effect === 'freed' ? 'for good' : 'to the trash';
  const phrases: Partial<Record<ActionType, string>> = {
    prune: `prune ${sessions}, ${bytesIn(group)}, ${fate}`,
    handoff: `copy ${sessions}, ${bytesIn(group)}, to ${to}`,
    retire: `move ${sessions}, ${bytesIn(group)}, to ${to}; the source goes to the trash`,
    export: `export ${sessions}, ${bytesIn(group)}, to ${showPath(folderOf(pathsIn(steps)[0] ?? ''), style)}`,
    archive: `archive ${sessions}, ${bytesIn(group)}, in the vault${makesPack(group[0]) ? ', packed' : ''}`,
    pack: `pack ${count(group.length, 'archived session')}, ${bytesIn(group)}`,
    memory: `merge the memory of ${count(group.length, 'project')} into ${to}`,
    forget: `delete typed prompts and their pastes, ${bytesIn(group)}, for good`,
    sweep: `sweep ${itemsIn(group)}, ${bytesIn(group)}, ${fate}`,
  };
  return clean(phrases[type] ?? type);
}

export function actionLines(actions: readonly Action[], detail: Detail, style: Style): string[] {
  const { bold, dim } = style.colors;
  const ages = new Map(detail.decisions.map(({ session }) => [session.id, detail.now - session.lastActive]));
  const moved = new Set(actions.flatMap(({ type, rule }) => (type === 'retire' ? rule : [])));
  const main = actions.filter(
    ({ type, rule }) =>
      !UPKEEP.has(type) && type !== 'configure' && type !== 'unpack' && !(type === 'handoff' && moved.has(rule)),
  );
  const groups = groupBy(main, (it) => JSON.stringify([it.rule, it.type, it.to, it.effect, makesPack(it)]));
  const lines = [...groups.values()].flatMap((group) => {
    const [{ rule, type }] = group;
    const name = rule ?? (type === 'sweep' ? 'in place of the built-in cleanup' : 'deleted with "claude purge"');
    const rows = rowsOf(group, ages, detail, style);
    return [`  ${bold(clean(name))}: ${headline(group, style)}`, ...rows.map((row) => `    ${dim(row)}`)];
  });
  return [...lines, ...upkeepLines(actions, detail).map((line) => `  ${line}`)];
}

function rowsOf(group: Group, ages: ReadonlyMap<string, number>, detail: Detail, style: Style): string[] {
  const [{ type }] = group;
  if (type === 'sweep') return sweepRows(group, detail, style);
  if (type === 'forget') return group.map(({ profile = '', reason }) => clean(`${profile}: ${reason}`));
  return type === 'memory' ? [] : sessionRows(group, ages, detail, style);
}

function sessionRows(group: Group, ages: ReadonlyMap<string, number>, { verbose }: Detail, style: Style): string[] {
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

function sweepRows(group: Group, { verbose }: Detail, style: Style): string[] {
  if (verbose) return group.flatMap(({ steps }) => pathsIn(steps)).map((path) => showPath(path, style));
  const areas = groupBy(group, ({ profile = '', area = '' }) => `${profile}: ${area}/`);
  return aligned(
    [...areas].map(([area, actions]) => [clean(area), itemsIn(actions), bytesIn(actions)]),
    [2],
  );
}

/** Copies that the run itself makes are counted apart, since the plan's count of sessions does not have them. */
function protectedBy(group: Group, { decisions }: Detail): string {
  const known = new Set(decisions.map(({ session }) => `${session.profile}/${session.id}`));
  const sessions = group.filter(({ session }) => known.has(`${session?.profile ?? ''}/${session?.id ?? ''}`)).length;
  const copies = count(group.length - sessions, 'new copy', 'new copies');
  if (sessions === group.length) return count(sessions, 'session');
  return sessions === 0 ? copies : `${count(sessions, 'session')} and ${copies}`;
}

function upkeepLines(actions: readonly Action[], detail: Detail): string[] {
  const byType = groupBy(actions, ({ type }) => type);
  const line = (type: ActionType, describe: (group: Group) => string): string[] => {
    const group = byType.get(type);
    return group ? [describe(group)] : [];
  };
  const room = (group: Group): string => {
    const copied = group.filter(({ effect }) => effect === 'copied');
    return copied.length === 0 ? 'as hard links, which take no space' : `which takes ${bytesIn(copied)}`;
  };
  return [
    ...line(
      'configure',
      (group) => `settings: raise cleanupPeriodDays in ${clean(group.map(({ profile }) => profile).join(', '))}`,
    ),
    ...line('unpack', (group) => `vault: unpack ${count(group.length, 'session')} that the profile has again`),
    ...line('describe', (group) => `vault: write the lost note of ${count(group.length, 'pack')} again`),
    ...line('protect', (group) => `vault: keep a safety copy of ${protectedBy(group, detail)}, ${room(group)}`),
    ...line(
      'release',
      (group) => `vault: let go of ${count(group.length, 'safety copy', 'safety copies')} that no rule asks for`,
    ),
    ...line(
      'expire',
      (group) => `trash: delete ${count(group.length, 'expired entry', 'expired entries')}, ${bytesIn(group)}`,
    ),
    ...(byType.size === 1 ? line('mark', (group) => `markers: write ${group.length}, to recognise folders later`) : []),
  ];
}
