import { sumBy, unique } from '../model/collections.js';
import type { ListedSession, Removals } from '../model/command-results.js';
import { type LeftoverKind, type Session, storedBytesOf } from '../model/session.js';
import { pathsIn, type Step } from '../model/step.js';
import { count, formatBytes, formatTurns } from '../model/units.js';
import { sessionTable } from './session-tables.js';
import { clean, showPath, type Style } from './style.js';

const LEFTOVERS: Record<LeftoverKind, string> = {
  conversation: 'leftover',
  trash: 'in the trash',
  traces: 'only leftovers',
};

function labelled(row: ListedSession): ListedSession {
  const { leftover, title = '' } = row.session;
  return leftover ? { ...row, session: { ...row.session, title: `[${LEFTOVERS[leftover]}] ${title}`.trim() } } : row;
}

/** Without a `folder`, the rows are sessions that were named. */
export function clearListing(
  rows: readonly ListedSession[],
  folder: string | undefined,
  { plain, profile, under = false }: { plain?: boolean; profile?: string; under?: boolean },
  style: Style,
): string[] {
  const listed = rows.map(({ session }) => session);
  if (listed.length === 0) {
    const whose = profile === undefined ? '' : ` of ${clean(profile)}`;
    if (folder === undefined) return [`No session${whose} has that id or name.`];
    return [`No session${whose} was started in ${showPath(folder, style)}${under ? ' or below it' : ''}.`];
  }
  const profiles = count(unique(listed.map(({ profile }) => profile)).length, 'profile');
  const whose = folder === undefined ? '' : ` of ${showPath(folder, style)}`;
  return [
    `${count(listed.length, 'session')}${whose}: ${formatBytes(sumBy(listed, storedBytesOf))} in ${profiles}`,
    ...sessionTable(
      rows.map(labelled),
      { plain, profiles: true, sizes: true, folders: under || folder === undefined },
      style,
    ),
  ];
}

export function clearFileLines({ actions, going }: Removals, permanent: boolean, style: Style): string[] {
  const { bold, dim } = style.colors;
  const size = formatBytes(sumBy(actions, ({ bytes }) => bytes));
  const fate = permanent ? 'to be deleted for good' : 'to go to the trash';
  return [
    '',
    bold(`${count(going.length, 'session')}, ${size}, ${fate}:`),
    // The sessions' actions come first, in their order; then the one for a project's earlier prompts.
    ...actions.flatMap(({ session, reason, bytes, steps }, at) => {
      const picked = going[at]?.session;
      const what = picked ? `${session?.id ?? ''}  ${describe(picked)}` : reason;
      return [`  ${what}, ${formatBytes(bytes)}`, ...pathLines(steps, style).map((line) => dim(`    ${line}`))];
    }),
    '',
  ];
}

function describe(session: Session): string {
  const { profile, leftover } = session;
  return `${clean(profile)}, ${leftover ? LEFTOVERS[leftover] : formatTurns(session)}`;
}

function pathLines(steps: readonly Step[], style: Style): string[] {
  return [
    ...pathsIn(steps.filter(({ op }) => op !== 'forget')).map((path) => showPath(path, style)),
    ...steps.flatMap((step) => (step.op === 'forget' ? `its lines in ${showPath(step.path, style)}` : [])),
  ];
}
