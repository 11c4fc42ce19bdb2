// The form in which texts are compared: without case, accents or width. Each character is folded alone, so a part of a
// text folds to a part of the folded text.
import { memoize, once } from '../../model/collections.js';

export function fold(text: string): string {
  return text
    .normalize()
    .replace(/[^\0-\x7f]/gu, foldCharacter)
    .toUpperCase();
}

/** The marks that voice a kana are no accents: they make another word. */
const accents = once(() => /(?![\u3099\u309a])(?=\p{Diacritic})\p{Mn}|\p{Default_Ignorable_Code_Point}/gu);

const foldCharacter = memoize((character: string): string => {
  const bare = character.toLowerCase().toUpperCase().normalize('NFKD').replace(accents(), '').toUpperCase();
  return bare
    .replace(/[‘’]/, "'")
    .replace(/[“”]/, '"')
    .replace(/[\xc0-\u024f]/, asPlainLetter);
});

const PLAIN_LETTERS = 'D H L O T AE OE'.split(' ');
const collator = once(() => new Intl.Collator('en', { sensitivity: 'base' }));

/** Unicode does not take apart letters such as Ø and Ł, but it sorts them with O and L. */
function asPlainLetter(letter: string): string {
  return PLAIN_LETTERS.find((plain) => collator().compare(plain, letter) === 0) ?? letter;
}

/** The position in a normalised `text` that folds to `position`. */
export function unfoldedPosition(text: string, position: number): number {
  let folded = 0;
  for (const { 0: piece, index } of text.matchAll(/[\0-\x7f]+|[^]/gu)) {
    const length = fold(piece).length;
    if (folded + length > position) return index + (length === piece.length ? position - folded : 0);
    folded += length;
  }
  return text.length;
}
