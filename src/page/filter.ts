import { memoize } from '../model/collections.js';
import type { SessionRow } from '../model/overview.js';
import { projectName } from './words.js';

/** What is absent or empty lets every session through. */
export interface Filter {
  words?: string;
  project?: string;
  profile?: string;
  verdict?: string;
}

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

const textOf = memoize(({ id, title, project, profile, standing, verdict, rule, reason }: SessionRow) =>
  fold(
    [id, title, projectName(project), profile, standing === 'present' ? '' : standing, verdict, rule, reason].join(
      '\n',
    ),
  ),
);

export function filtered(rows: readonly SessionRow[], { words = '', project, profile, verdict }: Filter): SessionRow[] {
  const wanted = fold(words).split(/\s+/).filter(Boolean);
  return rows.filter(
    (row) =>
      (!project || projectName(row.project) === project) &&
      (!profile || row.profile === profile) &&
      (!verdict || row.verdict === verdict) &&
      wanted.every((word) => textOf(row).includes(word)),
  );
}
