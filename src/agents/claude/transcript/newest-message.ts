// Finds the newest message without parsing every one. Timestamps are not in file order, and may be nested.
import { timeOf } from './facts.js';
import type { Reading } from '../../reading.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import { textIn } from './records.js';

export const TIME_END = 'Z'.charCodeAt(0);
const TIME_LENGTH = '2000-01-01T00:00:00.000'.length;
const [QUOTE, T, POINT, ZERO] = Buffer.from('"T.0');
const MOST_WAITING = 4096;

/** An unparsed message. `latest` is the latest time anywhere in its line, so its own is no later. */
interface Candidate {
  latest: number;
  start: number;
  end: number;
}

export class NewestMessage {
  private candidates: Candidate[] = [];
  /** Where the line of the newest one so far starts. Of equals, the last wins. */
  private position = -1;

  constructor(
    private readonly path: string,
    private readonly reading: Reading,
  ) {}

  take(record: JsonRecord, start: number): void {
    const time = timeOf(record);
    if (!this.isBeatenBy(time, start)) return;
    this.reading.newest = time;
    this.reading.branch = textIn(record, 'gitBranch');
    this.position = start;
  }

  consider(latest: number, start: number, end: number): void {
    if (this.candidates.push({ latest, start, end }) >= MOST_WAITING) this.settle();
  }

  /** Parses candidates from the latest down, until none that is left could win. */
  settle(): void {
    const waiting = this.candidates
      .filter(({ latest, start }) => this.isBeatenBy(latest, start))
      .sort((a, b) => a.latest - b.latest);
    this.candidates = [];
    for (let next = waiting.pop(); next && this.isBeatenBy(next.latest, next.start); next = waiting.pop()) {
      for (const line of linesOf(this.path, next.end, next.start)) this.take(parseLine(line) ?? {}, next.start);
    }
  }

  private isBeatenBy(time: number, start: number): boolean {
    return time > (this.reading.newest ?? -Infinity) || (time === this.reading.newest && start > this.position);
  }
}

/** The time whose `Z` is at `end`, if it is a whole string spelled as `toISOString` does. */
export function timeEndingAt(block: Buffer, end: number): number {
  const at = end - TIME_LENGTH;
  if (block[end + 1] !== QUOTE || block[at - 1] !== QUOTE || block[at + 10] !== T || block[at + 19] !== POINT)
    return -Infinity;
  const day = Date.UTC(numberAt(block, at, 4), numberAt(block, at + 5, 2) - 1, numberAt(block, at + 8, 2));
  const seconds = numberAt(block, at + 11, 2) * 3600 + numberAt(block, at + 14, 2) * 60 + numberAt(block, at + 17, 2);
  return day + seconds * 1000 + numberAt(block, at + 20, 3);
}

function numberAt(block: Buffer, start: number, digits: number): number {
  let value = 0;
  for (let at = start; at < start + digits; at++) value = value * 10 + Number(block[at]) - Number(ZERO);
  return value;
}
