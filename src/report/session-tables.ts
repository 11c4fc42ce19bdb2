import { groupBy, sumBy } from '../model/collections.js';
import type { ListedSession, Pruning } from '../model/command-results.js';
import { sessionEntryOf } from '../model/json-entries.js';
import type { SessionRow } from '../model/outputs/sessions.js';
import { shortId, storedBytesOf } from '../model/session.js';
import { count, formatBytes, formatDuration } from '../model/units.js';
import { quoted, text } from '../model/wording/text.js';
import { showPath, showText, showWhen, type Style } from './style.js';
import { type Column, cut, cutAround, cutStart, table, type TableOptions } from './table.js';

export interface SessionTableOptions {
  plain?: boolean;
  profiles: boolean;
  sizes: boolean;
  /** Add a line with the folder and branch. */
  folders: boolean;
  wrap?: TableOptions<ListedSession>['wrap'];
}

const BRIEF_NAME = 12;
const STANDINGS = {
  present: '',
  vanished: '[only in the archive] ',
  archived: '[in the archive] ',
  waiting: '[profile offline] ',
};

const standingOf = ({ session, trashed, conflict, pinned, copy }: ListedSession): string =>
  (copy === undefined ? '' : `[copy ${copy}] `) +
  (pinned ? '[pinned] ' : '') +
  (trashed ? '[in the trash] ' : conflict ? '[conflict] ' : STANDINGS[session.standing]);
const mark = ({ leading }: ListedSession): string => (leading === undefined ? '' : leading ? ' *' : ' ·');
const ID: Column<ListedSession> = {
  head: 'SESSION ID',
  cell: (row) => row.session.id + mark(row),
  brief: { head: 'ID', cell: (row) => shortId(row.session.id) + mark(row) },
};
const PROFILE: Column<ListedSession> = {
  head: 'PROFILE',
  cell: ({ session }) => session.profile,
  brief: { cell: ({ session }) => cut(session.profile, BRIEF_NAME) },
};
const SIZE: Column<ListedSession> = {
  head: 'SIZE',
  right: true,
  expendable: 2,
  cell: ({ session }) => formatBytes(storedBytesOf(session)),
};
const when = (style: Style): Column<ListedSession> => ({
  head: 'WHEN',
  expendable: 4,
  cell: ({ session }) => showWhen(session.lastActive, style),
  brief: { cell: ({ session }) => formatDuration(style.now - session.lastActive) },
});
const only = <T>(wanted: boolean, value: T): T[] => (wanted ? [value] : []);

export function sessionTable(rows: readonly ListedSession[], options: SessionTableOptions, style: Style): string[] {
  const numbers = new Map(rows.map((row, at) => [row, String(at + 1)]));
  const summary = (row: ListedSession): string =>
    standingOf(row) +
    (row.passage ?? row.session.title ?? (row.session.unreadable === undefined ? '(no prompt)' : '(unreadable)'));
  const columns: Column<ListedSession>[] = [
    { head: '#', right: true, cell: (row) => numbers.get(row) ?? '' },
    ...only(options.profiles, PROFILE),
    when(style),
    {
      head: 'TURNS',
      right: true,
      expendable: 3,
      cell: ({ session }) => `${session.turns}${session.hasMoreTurns ? '+' : ''}`,
    },
    ...only(options.sizes, SIZE),
    ID,
    ...only<Column<ListedSession>>(
      rows.some(({ verdict }) => verdict),
      { head: 'VERDICT', expendable: 1, cell: ({ verdict }) => verdict ?? '' },
    ),
    { head: 'SUMMARY', cell: summary },
  ];
  const note = ({ session: { project, branch } }: ListedSession): string =>
    showPath(project, style) + (branch === undefined || branch === 'HEAD' ? '' : ` (${branch})`);
  const shorten = (row: ListedSession, width: number): string => {
    const { passage, match } = row;
    if (passage === undefined || !match) return cut(summary(row), width);
    const standing = standingOf(row);
    return cut(standing + cutAround(passage, width - standing.length, match), width);
  };
  const { plain, wrap, folders } = options;
  return table(columns, rows, { plain, wrap, shorten, note: folders ? note : undefined }, style);
}

export function sessionTableNotes(rows: readonly ListedSession[], found: number, style: Style): string[] {
  return [
    ...only(found > rows.length, `${rows.length} of ${count(found, 'session')}; -n shows all.`),
    ...(rows.some(({ leading }) => leading !== undefined) ? ['* is the copy to resume; · is behind it.'] : []),
    ...only(
      rows.some(({ copy }) => copy !== undefined),
      'Numbered copies have different work. show, resume and restore take --copy N.',
    ),
    ...only(
      rows.some(({ trashed }) => trashed),
      showText(text`${quoted('restore', 'ID')} brings a session back from the trash.`, style),
    ),
  ].map(style.colors.dim);
}

export function pruneTable(
  rows: readonly ListedSession[],
  showWhy: boolean,
  plain: boolean | undefined,
  style: Style,
): string[] {
  const folder = ({ session }: ListedSession): string => showPath(session.project, style);
  const columns: Column<ListedSession>[] = [
    when(style),
    { ...PROFILE, expendable: 5 },
    ID,
    SIZE,
    ...only<Column<ListedSession>>(showWhy, { head: 'WHY', cell: ({ why }) => why ?? '' }),
    { head: 'DIRECTORY', cell: folder },
  ];
  return table(columns, rows, { plain, shorten: (row, width) => cutStart(folder(row), width) }, style);
}

export function traceTable({ actions, traceContents }: Pruning, plain: boolean | undefined, style: Style): string[] {
  const sweeps = actions.filter(({ type }) => type === 'sweep');
  const groups = [...groupBy(sweeps, ({ profile, area }) => `${profile ?? ''}/${area ?? ''}`).values()];
  const columns: Column<(typeof groups)[number]>[] = [
    {
      head: 'PROFILE',
      cell: ([{ profile }]) => profile ?? '',
      brief: { cell: ([{ profile = '' }]) => cut(profile, BRIEF_NAME) },
    },
    { head: 'WHERE', cell: ([{ area }]) => area ?? '' },
    { head: 'FILES', right: true, expendable: 1, cell: (group) => String(sumBy(group, ({ steps }) => steps.length)) },
    { head: 'SIZE', right: true, cell: (group) => formatBytes(sumBy(group, ({ bytes }) => bytes)) },
    { head: 'WHAT IT HELD', cell: ([{ area }]) => traceContents[area ?? ''] ?? 'files named after a session' },
  ];
  return groups.length === 0 ? [] : table(columns, groups, { plain }, style);
}

export function sessionEntry(row: ListedSession): SessionRow {
  const { session, leading, copy, verdict, passage, trashed, conflict, pinned } = row;
  return {
    ...sessionEntryOf(session),
    standing: trashed ? 'trashed' : conflict ? 'conflict' : session.standing,
    leading,
    copy,
    verdict,
    pinned,
    passage,
  };
}
