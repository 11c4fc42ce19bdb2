import { FATE_WORDS, type Row } from './fate.js';
import { outlookOf } from './outlook.js';
import { placeBadge, projectName } from './words.js';

/** What is absent or empty lets every session through. */
export interface Filter {
  words?: string;
  project?: string;
  profile?: string;
  fate?: string;
  /** A place in the next run's work, or `due` for what Claude Code deletes before it. */
  work?: string;
}

/** So that "cafe" finds "Café". */
const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();

/** All the words that its row shows. */
export function searchTextOf(row: Row, now: number): string {
  const { id, title, project, profile, fate, rule, reason } = row;
  const shown = [
    id,
    title,
    placeBadge(row),
    projectName(project),
    profile,
    FATE_WORDS[fate].label,
    outlookOf(row, now),
    rule,
    reason,
  ];
  return fold(shown.join('\n'));
}

export function filtered(rows: readonly Row[], filter: Filter, textOf: (row: Row) => string): Row[] {
  const { words = '', project, profile, fate, work } = filter;
  const wanted = fold(words).split(/\s+/).filter(Boolean);
  return rows.filter(
    (row) =>
      (!project || projectName(row.project) === project) &&
      (!profile || row.profile === profile) &&
      (!fate || row.fate === fate) &&
      (!work || (work === 'due' ? row.isDue : row.work?.includes(Number(work)))) &&
      wanted.every((word) => textOf(row).includes(word)),
  );
}
