// The columns of the table of sessions.
import type { SessionRow } from '../model/overview.js';
import { shortId } from '../model/session.js';
import { formatBytes, formatDay } from '../model/units.js';
import { VERDICTS } from '../model/wording/space.js';
import { type Child, el } from './dom.js';
import { formatNumber, projectName, verdictTag } from './words.js';

export interface Column {
  /** The class of its cells. */
  name: string;
  head: string;
  cell(row: SessionRow): Child[];
  compare(a: SessionRow, b: SessionRow): number;
  /** Whether the first press sorts it from the largest down. */
  descends?: true;
}

const collator = new Intl.Collator();
const byText =
  (textOf: (row: SessionRow) => string): Column['compare'] =>
  (a, b) =>
    collator.compare(textOf(a), textOf(b));
const byNumber =
  (numberOf: (row: SessionRow) => number): Column['compare'] =>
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
    cell: ({ id, title, standing }) => [
      title !== undefined && el('span', { class: 'title', title, dir: 'auto' }, title),
      el('code', { title: id }, shortId(id)),
      standing !== 'present' && el('span', { class: 'badge' }, standing),
    ],
    compare: byText(({ title, id }) => title ?? id),
  },
  {
    name: 'project',
    head: 'Project',
    cell: ({ project }) => [projectName(project)],
    compare: byText(({ project }) => projectName(project)),
  },
  { name: 'profile', head: 'Profile', cell: ({ profile }) => [profile], compare: byText(({ profile }) => profile) },
  LAST_ACTIVE,
  {
    name: 'turns',
    head: 'Turns',
    cell: ({ turns }) => [formatNumber(turns)],
    compare: byNumber(({ turns }) => turns),
    descends: true,
  },
  {
    name: 'size',
    head: 'Size',
    cell: ({ bytes }) => [formatBytes(bytes)],
    compare: byNumber(({ bytes }) => bytes),
    descends: true,
  },
  {
    name: 'outcome',
    head: 'Verdict',
    cell: ({ verdict }) => [verdictTag(verdict)],
    compare: byNumber(({ verdict }) => VERDICTS.indexOf(verdict)),
  },
  {
    name: 'reason',
    head: 'Reason',
    cell: ({ rule, reason }) => [rule !== null && el('b', {}, `${rule}: `), reason],
    compare: byText(({ rule, reason }) => `${rule ?? ''} ${reason}`),
  },
];
