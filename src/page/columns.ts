// The columns of the table of sessions.
import { shortId } from '../model/session.js';
import { formatBytes, formatDay, formatNumber } from '../model/units.js';
import { type Child, el } from './dom.js';
import { FATES, fateTag, type Row } from './fate.js';
import { outlookOf } from './outlook.js';
import { placeBadge, projectName } from './words.js';

export interface Column {
  /** The class of its cells. */
  name: string;
  head: string;
  cell(row: Row, now: number): Child[];
  compare(a: Row, b: Row): number;
  /** Whether the first press sorts it from the largest down. */
  descends?: true;
}

const collator = new Intl.Collator();
const byText =
  (textOf: (row: Row) => string): Column['compare'] =>
  (a, b) =>
    collator.compare(textOf(a), textOf(b));
const byNumber =
  (numberOf: (row: Row) => number): Column['compare'] =>
  (a, b) =>
    numberOf(a) - numberOf(b);

export const LAST_ACTIVE: Column = {
  name: 'date',
  head: 'Last active',
  cell: ({ lastActive }) => [formatDay(lastActive)],
  compare: byNumber(({ lastActive }) => lastActive),
  descends: true,
};

export const COLUMNS: readonly Column[] = [
  {
    name: 'session',
    head: 'Session',
    cell: (row) => [
      el(
        'button',
        { type: 'button', class: 'opener', 'aria-expanded': 'false' },
        row.title !== undefined && el('span', { class: 'title', dir: 'auto' }, row.title),
        el('code', {}, shortId(row.id)),
        row.standing !== 'present' && el('span', { class: 'badge' }, placeBadge(row)),
      ),
    ],
    compare: byText(({ title, id }) => title ?? id),
  },
  {
    name: 'project',
    head: 'Project',
    // A path breaks after a slash, where it can.
    cell: ({ project }) =>
      projectName(project)
        .split(/(?<=\/)/)
        .flatMap((part) => [part, el('wbr')]),
    compare: byText(({ project }) => projectName(project)),
  },
  { name: 'profile', head: 'Profile', cell: ({ profile }) => [profile], compare: byText(({ profile }) => profile) },
  LAST_ACTIVE,
  {
    name: 'turns',
    head: 'Turns',
    cell: ({ turns, hasMoreTurns }) => [formatNumber(turns) + (hasMoreTurns ? '+' : '')],
    compare: byNumber(({ turns }) => turns),
    descends: true,
  },
  {
    name: 'size',
    head: 'Size on disk',
    cell: ({ diskBytes }) => [formatBytes(diskBytes)],
    compare: byNumber(({ diskBytes }) => diskBytes),
    descends: true,
  },
  {
    name: 'outcome',
    head: 'Outcome',
    cell: ({ fate }) => [fateTag(fate)],
    compare: byNumber(({ fate }) => FATES.indexOf(fate)),
  },
  {
    name: 'reason',
    head: 'Reason',
    cell: (row, now) => [
      el('p', { class: 'outlook' }, outlookOf(row, now)),
      el('p', { class: 'why' }, row.rule !== null && el('b', {}, `${row.rule}: `), row.reason),
    ],
    compare: byText(({ rule, reason }) => `${rule ?? ''} ${reason}`),
  },
];
