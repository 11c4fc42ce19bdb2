import { memoize } from '../model/collections.js';
import type { Row } from './fate.js';
import { projectName } from './words.js';

/** What is absent or empty lets every session through. */
export interface Filter {
  words?: string;
  project?: string;
  profile?: string;
  fate?: string;
}

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

const textOf = memoize(({ id, title, project, profile, standing, fate, verdict, rule, reason }: Row) =>
  fold(
    [
      id,
      title,
      projectName(project),
      profile,
      standing === 'present' ? '' : standing,
      fate,
      verdict,
      rule,
      reason,
    ].join('\n'),
  ),
);

export function filtered(rows: readonly Row[], { words = '', project, profile, fate }: Filter): Row[] {
  const wanted = fold(words).split(/\s+/).filter(Boolean);
  return rows.filter(
    (row) =>
      (!project || projectName(row.project) === project) &&
      (!profile || row.profile === profile) &&
      (!fate || row.fate === fate) &&
      wanted.every((word) => textOf(row).includes(word)),
  );
}
