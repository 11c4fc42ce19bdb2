import { closest, distance } from 'fastest-levenshtein';

const simplified = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');

/** By spelling alone, "keep" would be nearest to "sweep". */
const SYNONYMS = new Map(
  Object.entries({
    retain: 'keep protect preserve',
    prune: 'delete remove purge',
    handoff: 'backup copy move',
  }).flatMap(([ours, others]) => others.split(' ').map((other) => [other, ours])),
);

/** The known word that was probably meant. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const typed = simplified(word);
  const synonym = known.find((it) => it === SYNONYMS.get(typed));
  if (synonym !== undefined) return synonym;
  const best = closest(typed, known.map(simplified));
  return distance(typed, best) <= Math.max(2, best.length / 3)
    ? known.find((it) => simplified(it) === best)
    : undefined;
}

export function suggest(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return meant === undefined ? `use one of: ${known.join(', ')}` : `did you mean "${meant}"?`;
}
