import { sumBy } from '../model/collections.js';
import type { TrashListEntry } from '../model/outputs/trash.js';
import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { count, formatBytes, formatDay } from '../model/units.js';
import { quoted, text, type Text } from '../model/wording/text.js';
import { showPath, type Style } from './style.js';
import { type Column, cutStart, table } from './table.js';

export function amountOf(entries: readonly { bytes: number }[], isOlderText = false): string {
  const size = formatBytes(sumBy(entries, ({ bytes }) => bytes));
  return isOlderText ? `${size} of older text` : `${count(entries.length, 'entry', 'entries')}, ${size}`;
}

export function nothingInTrash({ rule, session }: { rule?: string; session?: string }): string[] {
  return [(rule ?? session) === undefined ? 'The trash is empty.' : 'Nothing in the trash matches.'];
}

/** Only `apply` expires the trash, and only under a policy. */
export function expiryNote(policy: Policy): Text[] {
  return policy.file === undefined ? [text`Without a policy, only ${quoted('trash', 'empty')} clears it.`] : [];
}

export function trashTable(rows: readonly TrashListEntry[], plain: boolean | undefined, style: Style): string[] {
  const origin = ({ session, project, paths }: TrashListEntry): string =>
    session === null
      ? `${showPath(paths[0], style)}${paths.length > 1 ? ` and ${paths.length - 1} more` : ''}`
      : showPath(project, style);
  const columns: Column<TrashListEntry>[] = [
    { head: 'RUN', right: true, cell: ({ run }) => run },
    { head: 'KEPT UNTIL', cell: ({ expires, keptBy }) => (keptBy ? 'retained' : formatDay(Date.parse(expires))) },
    { head: 'BY', expendable: 3, cell: ({ rule, action }) => rule ?? action },
    { head: 'PROFILE', expendable: 2, cell: ({ profile }) => profile ?? '' },
    {
      head: 'SESSION ID',
      cell: ({ session }) => session ?? '',
      brief: { head: 'ID', cell: ({ session }) => shortId(session ?? '') },
    },
    { head: 'SIZE', right: true, expendable: 1, cell: ({ bytes }) => formatBytes(bytes) },
    { head: 'FROM', cell: origin },
  ];
  return table(columns, rows, { plain, shorten: (row, width) => cutStart(origin(row), width) }, style);
}
