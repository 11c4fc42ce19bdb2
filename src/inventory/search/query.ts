// The words of `find`, and where they are in a text.
import { once, uniqueBy } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Span } from '../../model/search.js';
import { fold } from './fold.js';
import { followsLetter, hasUnspaced, tokenPatternFor } from './tokens.js';
import type { Needle } from './transcript-index.js';

export const LONGEST_QUERY = 2000;

export interface Query {
  words: Word[];
  /** Words that were typed side by side in one argument. */
  pairs: [Word, Word][];
}

export interface Word extends Needle {
  typed: string;
}

/** Markdown, quotes and a sentence's punctuation, around a word that has something else. */
const WRAPPING = /^[*`~"'“‘«¿¡]+|[*`~"'”’».,;:?!]+$/g;

export function parseQuery(args: readonly string[]): Query {
  const { length } = args.join(' ');
  if (length > LONGEST_QUERY)
    throw new UserError(`the words have ${length} characters, and at most ${LONGEST_QUERY} can be searched for`);
  const phrases = args.map((arg) => arg.split(/\s+/).flatMap(wordsIn));
  const words = uniqueBy(phrases.flat(), ({ text }) => text);
  const known = (word: Word): Word => words.find(({ text }) => text === word.text) ?? word;
  const pairs = phrases.flatMap((phrase) =>
    phrase.flatMap((word, at): [Word, Word][] => {
      const next = phrase[at + 1];
      return next ? [[known(word), known(next)]] : [];
    }),
  );
  return { words, pairs };
}

const segmenter = once(() => new Intl.Segmenter('en', { granularity: 'word' }));

function wordsIn(typed: string): Word[] {
  const pieces = hasUnspaced(typed)
    ? [...segmenter().segment(typed)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []))
    : [typed.replace(WRAPPING, '') || typed];
  return pieces.flatMap((piece) => {
    const text = fold(piece).trim();
    return text === ''
      ? []
      : { typed: piece, text, startsWord: followsLetter(text, /^./su.exec(text)?.[0].length ?? 0), isSpeech: true };
  });
}

/** Where the word next starts in a folded text, or -1. It may be the start of a longer one. */
export function positionOf({ text, startsWord }: Needle, folded: string, from = 0): number {
  let at = folded.indexOf(text, from);
  while (at >= 0 && startsWord && followsLetter(folded, at)) at = folded.indexOf(text, at + 1);
  return at;
}

export function* spansOf(word: Needle, folded: string): Generator<Span> {
  for (let at = positionOf(word, folded); at >= 0; at = positionOf(word, folded, at + 1))
    yield [at, at + word.text.length];
}

/** Whether it also stands there by itself, and not only as the start of a longer word. */
export function standsWhole(word: Needle, folded: string): boolean {
  for (const [, end] of spansOf(word, folded))
    if (!followsLetter(folded, end) || end === folded.length || !followsLetter(folded, end + 1)) return true;
  return false;
}

/** More than a space, since Markdown or the end of a longer word may come between. */
const WIDEST_GAP = 16;

/** Whether no other word comes between the two. */
export function standSideBySide([first, second]: [Word, Word], folded: string): boolean {
  for (const [, end] of spansOf(first, folded)) {
    const next = folded.slice(end, end + WIDEST_GAP + second.text.length);
    const at = next.indexOf(second.text);
    if (at < 0) continue;
    const between = next.slice(0, at);
    if ([...between.matchAll(tokenPatternFor(between))].every(({ index }) => index === 0 && first.startsWord))
      return true;
  }
  return false;
}
