import { type Kind, KINDS } from './kinds.js';
import { type Excerpt, excerptsOf, type Searchable } from './pages.js';
import { isRandom } from './plausibility.js';
import { lint, type Match } from './secretlint.js';

/** So near to a cut, a match may be part of something else. If it is not, its own page has it whole. */
const EDGE = 64;

/** The names of the kinds on those pages. No value leaves this module. */
export async function kindsIn(file: Searchable, pages: readonly number[]): Promise<string[]> {
  const found: string[] = [];
  for (const excerpt of excerptsOf(file, pages)) {
    for (const kind of KINDS) {
      if (!found.includes(kind.name) && kind.clue.test(excerpt.text) && (await holds(excerpt, kind)))
        found.push(kind.name);
    }
  }
  return found;
}

async function holds({ text, isFirst, isLast }: Excerpt, kind: Kind): Promise<boolean> {
  const { pattern, secretlint, isReal = isRandom } = kind;
  const counts = ({ value, start }: Match): boolean =>
    (isFirst || start >= EDGE) &&
    (isLast || start + value.length <= text.length - EDGE) &&
    isReal(value, text.slice(Math.max(0, start - EDGE), start));
  const own = pattern ? [...text.matchAll(pattern)].map((match) => ({ value: match[0], start: match.index })) : [];
  return own.some(counts) || (secretlint !== undefined && (await lint(text, secretlint)).some(counts));
}
