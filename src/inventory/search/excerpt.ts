// Cuts the pieces out of a conversation that show why it was found.
import type { Excerpt, Span } from '../../model/search.js';
import { maskCredentials } from '../secrets/mask.js';
import { fold, unfoldedPosition } from './fold.js';
import { spansOf } from './query.js';
import type { Needle } from './transcript-index.js';

/** In characters: two lines of a terminal. */
const LENGTH = 144;
/** Words within this many characters share a piece. */
const NEAR = 90;
const MOST_PIECES = 3;
const MOST_PLACES = 200;

/** Earlier texts are preferred. Empty when none has a word. */
export function excerptOf(texts: readonly string[], words: readonly Needle[]): Excerpt {
  const pieces: { text: string; span: Span }[] = [];
  let unshown = words;
  for (const text of texts.map((it) => it.normalize())) {
    const folded = fold(text);
    for (let densest; pieces.length < MOST_PIECES && (densest = densestIn(folded, unshown));) {
      const { span, shown } = densest;
      pieces.push({ text, span: [unfoldedPosition(text, span[0]), unfoldedPosition(text, span[1])] });
      unshown = unshown.filter((word) => !shown.has(word));
    }
  }
  const taken = pieces.reduce((sum, { span: [start, end] }) => sum + end - start, 0);
  const room = Math.max(16, Math.floor((LENGTH - taken) / pieces.length));
  const orderOf = (text: string): number => pieces.findIndex((piece) => piece.text === text);
  const text = pieces
    .toSorted((a, b) => orderOf(a.text) - orderOf(b.text) || a.span[0] - b.span[0])
    .map((piece) => around(piece.text, piece.span, room))
    .join(' … ')
    .replace(/…? … …?/g, ' … ');
  return { text, marks: marksIn(text, words) };
}

/** The shortest stretch among those that have the most words near each other. */
function densestIn(folded: string, words: readonly Needle[]): { span: Span; shown: Set<Needle> } | undefined {
  const places = placesIn(folded, words);
  let densest: ReturnType<typeof densestIn>;
  places.forEach(({ span: [start] }, at) => {
    const [span, shown]: [Span, Set<Needle>] = [[start, start], new Set()];
    for (const { word, span: next } of places.slice(at, at + NEAR)) {
      if (next[0] > start + NEAR) break;
      if (!shown.has(word)) span[1] = Math.max(span[1], next[1]);
      shown.add(word);
    }
    const gain = shown.size - (densest?.shown.size ?? 0);
    const isShorter = densest && span[1] - start < densest.span[1] - densest.span[0];
    if (gain > 0 || (gain === 0 && isShorter)) densest = { span, shown };
  });
  return densest;
}

function placesIn(folded: string, words: readonly Needle[]): { word: Needle; span: Span }[] {
  const places = words.flatMap((word) => {
    const own = [];
    for (const span of spansOf(word, folded)) if (own.push({ word, span }) === MOST_PLACES) break;
    return own;
  });
  return places.sort((a, b) => a.span[0] - b.span[0]);
}

/** With `room` more characters, a third of them before, and cut at spaces where there are any. */
function around(text: string, [start, end]: Span, room: number): string {
  let from = Math.max(0, start - Math.max(Math.floor(room / 3), room - (text.length - end)));
  let to = Math.min(text.length, end + room - (start - from));
  if (from > 0) from += text.slice(from, start).search(/\s/) + 1;
  if (to < text.length) to -= /\s\S*$/.exec(text.slice(end, to))?.[0].length ?? 0;
  const line = maskCredentials(text, from, to).replace(/\s+/g, ' ').trim();
  // A copy replaces half a surrogate pair.
  return Buffer.from(`${from > 0 ? '…' : ''}${line}${to < text.trimEnd().length ? '…' : ''}`).toString();
}

export function marksIn(text: string, words: readonly Needle[]): Span[] {
  const marks: Span[] = [];
  for (const { span } of placesIn(fold(text), words)) {
    const [start, end] = [unfoldedPosition(text, span[0]), unfoldedPosition(text, span[1])];
    if (start >= (marks.at(-1)?.[1] ?? 0)) marks.push([start, end]);
  }
  return marks;
}
