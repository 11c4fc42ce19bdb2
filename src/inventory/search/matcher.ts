// Tries the patterns on the texts of one session, until each has matched.
import type { Passage } from '../../model/passage.js';
import { maskCredentials } from '../secrets/mask.js';
import type { Pattern } from './pattern.js';
import type { TimeAllowance } from './time-allowance.js';

const BEFORE = 30;
const AFTER = 200;
/** A time limit costs a thread, so it is set for many texts at once. */
const TIMED_BATCH = 64 * 1024;
/** Without a repetition or a group, a pattern has no way to backtrack far. */
const MAY_BACKTRACK = /[*+?{(]/;

export class Matcher {
  private readonly matches = new Map<Pattern, RegExpExecArray>();
  private readonly isTimed: boolean;
  private waiting: string[] = [];
  private characters = 0;

  constructor(
    private readonly patterns: readonly Pattern[],
    private readonly allowance: TimeAllowance,
  ) {
    this.isTimed = patterns.some(({ regex }) => MAY_BACKTRACK.test(regex.source));
  }

  /** True once no more texts are needed. */
  readonly take = (text: string): boolean => {
    if (text !== '') this.waiting.push(text.normalize('NFC'));
    this.characters += text.length;
    return (!this.isTimed || this.characters >= TIMED_BATCH) && this.lacking().length === 0;
  };

  /** The patterns that no text so far has matched. */
  lacking(): Pattern[] {
    const texts = this.waiting;
    if (this.isTimed && texts.length > 0) this.allowance.spend(this.characters, () => this.tryOn(texts));
    else this.tryOn(texts);
    this.waiting = [];
    this.characters = 0;
    return this.patterns.filter((pattern) => !this.matches.has(pattern));
  }

  /** Around the first match of the first pattern. */
  passage(): Passage | undefined {
    const [first] = this.patterns;
    const match = first && this.matches.get(first);
    return match && passageAround(match);
  }

  private tryOn(texts: readonly string[]): void {
    for (const pattern of this.patterns) {
      for (const text of texts) {
        if (this.matches.has(pattern)) break;
        const match = pattern.regex.exec(text);
        if (match) this.matches.set(pattern, match);
      }
    }
  }
}

function passageAround({ input, index, 0: matched }: RegExpExecArray): Passage {
  const [start, end] = [Math.max(0, index - BEFORE), index + AFTER];
  const upTo = (stop: number): string =>
    (start > 0 ? '…' : '') + maskCredentials(input, start, stop).replace(/\s+/g, ' ').trimStart();
  // A V8 slice keeps its whole source string alive, and a copy does not. It also replaces half a surrogate pair.
  const text = Buffer.from(upTo(end).trimEnd() + (end < input.length ? '…' : '')).toString();
  return { text, match: { start: upTo(index).length, length: matched.length } };
}
