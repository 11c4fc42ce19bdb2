// Hides credentials in text that is shown or exported. It is quick and errs towards hiding, since it selects nothing.
import type { Message } from '../../model/outputs/show.js';
import { hasClue } from './kinds.js';

const MASK = '…';

const PASSWORD_IN_URL = /(?<=:\\{0,4}\/\\{0,4}\/[^\s:@/]{0,256}:)[^\s@/]{1,520}(?=@)/g;
const PASSWORD_SETTING = /(?<=(?:password|pwd) ?= ?)(?:[^;\n"]{1,200}(?=;)|[^;\s"]{1,200})/gi;
const PRIVATE_KEY_BODY = /(?<=PRIVATE KEY(?: BLOCK)?-----)(?:(?!-----)[^]){64,12000}(?=-----END)/g;
/** Without a bound, a word of many megabytes overflows the stack. */
const LONG_WORD = /[\w+/-]{20,16384}/g;
/** A key of no known kind is told by the name before it. */
const NAMED_WORD = /(?:key|secret|token|password|bearer)\\?["']?(?: ?[:=] ?| )\\?["']?([\w+/-]{20,16384})/dgi;

/** Names and paths have few changes between capitals, small letters and digits. */
const CHANGE_OF_SORT = /[a-z][A-Z\d]|[A-Z][A-Z\d]|\d[A-Za-z]/g;
const UNBROKEN = /[A-Za-z\d]{16}/;
const WORD_SAMPLE = 512;

type Span = [start: number, end: number];

/** The text from `start` to `end`. Credentials are looked for in all of it, so that a cut shows no part of one. */
export function maskCredentials(text: string, start = 0, end = text.length): string {
  const pieces: string[] = [];
  let shown = start;
  for (const [from, to] of secretSpansIn(text).sort(([a], [b]) => a - b)) {
    if (to <= shown || from >= end) continue;
    if (from > shown || pieces.length === 0) pieces.push(text.slice(shown, Math.max(shown, from)), MASK);
    shown = to;
  }
  return pieces.join('') + text.slice(shown, Math.max(shown, end));
}

export function* maskMessages(messages: Iterable<Message>): Generator<Message> {
  for (const message of messages) yield { ...message, text: maskCredentials(message.text) };
}

function secretSpansIn(text: string): Span[] {
  const named = [...text.matchAll(NAMED_WORD)].flatMap(({ 1: word = '', indices }) =>
    indices?.[1] && isJumbled(word) ? [indices[1]] : [],
  );
  if (!hasClue(text)) return named;
  const spansOf = (pattern: RegExp, isSecret?: (word: string) => boolean): Span[] =>
    [...text.matchAll(pattern)]
      .filter(([word]) => isSecret?.(word) ?? true)
      .map(({ 0: word, index }) => [index, index + word.length]);
  return [
    ...named,
    ...[PASSWORD_IN_URL, PASSWORD_SETTING, PRIVATE_KEY_BODY].flatMap((pattern) => spansOf(pattern)),
    ...spansOf(LONG_WORD, mayBeCredential),
  ];
}

function isJumbled(word: string): boolean {
  return (word.slice(0, WORD_SAMPLE).match(CHANGE_OF_SORT) ?? []).length >= 4;
}

function mayBeCredential(word: string): boolean {
  return isJumbled(word) || (UNBROKEN.test(word) && hasClue(word));
}
