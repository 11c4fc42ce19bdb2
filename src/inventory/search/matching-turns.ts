// `show --find`: the parts of a conversation that have the words. A turn is a prompt and all that follows it.
import type { Message } from '../../model/outputs/show.js';
import { fold } from './fold.js';
import { positionOf, type Query, type Word } from './query.js';

interface Turn {
  /** By their places in the conversation. */
  prompt: number;
  matches: number[];
  lastReply?: number;
  words: Set<Word>;
}

/**
 * The turns with the most words, and for each word that those lack the next best turn with it. Of a turn it gives the
 * places of the prompt, of the messages that have a word, and of the last reply.
 */
export function matchingTurns(messages: Iterable<Message>, query: Query): Set<number> {
  const turns = turnsWithWords(messages, query).sort((a, b) => b.words.size - a.words.size);
  const unshown = new Set(query.words);
  const wanted = new Set<number>();
  for (const { prompt, matches, lastReply = prompt, words } of turns) {
    const adds = [...words].filter((word) => unshown.delete(word)).length > 0;
    if (adds || words.size === turns[0]?.words.size) for (const at of [prompt, ...matches, lastReply]) wanted.add(at);
  }
  return wanted;
}

export function* only(wanted: ReadonlySet<number>, messages: Iterable<Message>): Generator<Message> {
  let [at, skipped] = [0, 0];
  for (const message of messages) {
    if (wanted.has(at++)) {
      yield skipped > 0 ? { ...message, skipped } : message;
      skipped = 0;
    } else skipped++;
  }
}

function turnsWithWords(messages: Iterable<Message>, { words }: Query): Turn[] {
  const turns: Turn[] = [];
  let turn: Turn = { prompt: 0, matches: [], words: new Set() };
  let at = 0;
  for (const { role, text } of messages) {
    if (role === 'user') turn = { prompt: at, matches: [], words: new Set() };
    if (role === 'assistant') turn.lastReply = at;
    // A summary only repeats the turns before it.
    const folded = role === 'summary' ? '' : fold(text);
    const present = words.filter((word) => positionOf(word, folded) >= 0);
    for (const word of present) turn.words.add(word);
    if (present.length > 0 && turn.matches.push(at) === 1) turns.push(turn);
    at++;
  }
  return turns;
}
