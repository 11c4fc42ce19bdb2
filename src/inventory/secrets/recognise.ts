import { type Kind, KINDS } from './kinds.js';
import { type Excerpt, excerptsAt, type Searchable } from './file-pages.js';
import { isRandom } from './plausibility.js';
import type { Match } from './secretlint.js';

/** So near to a cut, a match may be part of something else. If it is not, its own page has it whole. */
const EDGE = 64;

/** The names of the kinds on those pages; undefined when one cannot be read. No value leaves this module. */
export async function kindsIn(file: Searchable, pages: readonly number[]): Promise<string[] | undefined> {
  const found: string[] = [];
  for (const excerpt of excerptsAt(file, pages)) {
    if (!excerpt) return undefined;
    found.push(...(await kindsInExcerpt(excerpt, found)));
  }
  return found;
}

/** Passes over the kinds that are `known` already. */
export async function kindsInExcerpt(excerpt: Excerpt, known: readonly string[] = []): Promise<string[]> {
  const found: string[] = [];
  for (const kind of KINDS) {
    if (!known.includes(kind.name) && kind.clue.test(excerpt.text) && (await containsKind(excerpt, kind)))
      found.push(kind.name);
  }
  return found;
}

async function containsKind({ text, isFirst, isLast }: Excerpt, kind: Kind): Promise<boolean> {
  const { pattern, secretlint, isReal = isRandom } = kind;
  const counts = ({ value, start }: Match): boolean =>
    (isFirst || start >= EDGE) &&
    (isLast || start + value.length <= text.length - EDGE) &&
    isReal(value, text.slice(Math.max(0, start - EDGE), start));
  const own = pattern ? [...text.matchAll(pattern)].map((match) => ({ value: match[0], start: match.index })) : [];
  if (own.some(counts)) return true;
  if (!secretlint) return false;
  const { lint } = await import('./secretlint.js');
  return (await lint(text, secretlint)).some(counts);
}
