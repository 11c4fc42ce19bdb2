// A token is a run of letters and digits in folded text.
import { once } from '../../model/collections.js';

/** Scripts in which a word can start anywhere, since no space comes before it. */
const UNSPACED = `[${['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'].map((name) => `\\p{sc=${name}}`).join('')}\\u30fc\\u3099\\u309a]`;
const SPACED = `(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])`;

// Unicode's classes take milliseconds to compile, and most texts need none.
const anyToken = once(() => new RegExp(`${UNSPACED}+|${SPACED}+`, 'gu'));
const unspaced = once(() => new RegExp(UNSPACED, 'u'));
const spacedEnd = once(() => new RegExp(`${SPACED}$`, 'u'));
const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);

export const tokenPatternFor = (folded: string): RegExp => (isAscii(folded) ? /[A-Z\d]+/g : anyToken());

export const hasUnspaced = (text: string): boolean => !isAscii(text) && unspaced().test(text);

/** Whether a letter or a digit of a script with spaces comes just before that position. */
export function followsLetter(folded: string, position: number): boolean {
  if (position === 0) return false;
  if (folded.charCodeAt(position - 1) < 0x80) return /[A-Z\d]/.test(folded.charAt(position - 1));
  return spacedEnd().test(folded.slice(Math.max(0, position - 2), position));
}
