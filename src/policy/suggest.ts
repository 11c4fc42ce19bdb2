import { closest, distance } from 'fastest-levenshtein';

const simplified = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');

/** The known word that was probably meant. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const typed = simplified(word);
  const best = closest(typed, known.map(simplified));
  return distance(typed, best) <= Math.max(2, best.length / 3)
    ? known.find((it) => simplified(it) === best)
    : undefined;
}

export function suggest(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return meant === undefined ? `use one of: ${known.join(', ')}` : `did you mean "${meant}"?`;
}
