// Reads a transcript's facts while parsing as few of its lines as possible.
import { basename } from 'node:path';
import { TOOL_RESULT } from '../names.js';
import { ID_LENGTH } from '../../../model/ids.js';
import { hasAllFromReplies, promptTaker, takeRecord, takeSlug, timeOf } from './facts.js';
import { asTitle, type Reading } from '../../reading.js';
import { headOf } from './line-kinds.js';
import { blocksOf, LF, parseLine, spansIn } from '../../json-lines.js';
import { NewestMessage, TIME_END, timeEndingAt } from './newest-message.js';
import { PromptFinder } from './prompts.js';
import { Summaries } from './summaries.js';

// Node finds up to six bytes several times faster than the whole of "/tool-results/".
const TOOL_RESULTS = Buffer.from('/tool-');
const LONGEST_POINTER = 320;
const SLUG_KEY = '"slug":"';
// Node looks for the first byte, so the search starts at a rarer one than the quote.
const SLUG_KEY_END = Buffer.from('g":"');

/** What follows the records while a transcript is read, and settles at its end. */
interface Trackers {
  newest: NewestMessage;
  prompts: PromptFinder;
  summaries: Summaries;
}

/** Adds the bytes from `start` to `end` to what was read before them. */
export function readTranscript(path: string, end = Infinity, start = 0, before: Reading = { turns: 0 }): Reading {
  // Not a spread: V8 would give each copy its own hidden class as fields are added, which outweighs the reading.
  const reading: Reading = Object.assign({}, before);
  const newest = new NewestMessage(path, reading);
  const prompts = new PromptFinder(promptTaker(reading));
  const summaries = new Summaries();
  const borrows = new Set(before.borrows);
  let offset = start;
  for (const block of blocksOf(path, start, end)) {
    takeLines(block, offset, reading, { newest, prompts, summaries });
    findPointers(block, path, borrows);
    findSlugs(block, reading);
    offset += block.length;
  }
  const { first, last } = prompts.inputTimes;
  // Input that is no newer than some before it may be a repeat, which only the whole file can show.
  if (start > 0 && first <= (before.lastInputAt ?? -Infinity)) return readTranscript(path, end);
  if (last > -Infinity) reading.lastInputAt = last;
  newest.settle();
  if (prompts.isUndecided || !summaries.isEmpty) reading.isProvisional = true;
  prompts.finish();
  if (!summaries.isEmpty) reading.summary = asTitle(summaries.ownIn(path, end));
  if (borrows.size > 0) reading.borrows = [...borrows];
  return reading;
}

function takeLines(block: Buffer, offset: number, reading: Reading, { newest, prompts, summaries }: Trackers): void {
  let timeEnd = block.indexOf(TIME_END);
  for (const [start, end] of spansIn(block)) {
    let latest = -Infinity;
    for (; timeEnd >= 0 && timeEnd < end; timeEnd = block.indexOf(TIME_END, timeEnd + 1)) {
      latest = Math.max(latest, timeEndingAt(block, timeEnd));
    }

    const head = reading.cwd === undefined || reading.oddTimes ? 'unknown' : headOf(block, start, end);
    if (head === 'noise') continue;
    const addsOnlyTime = head === 'tool-result' || (head === 'reply' && hasAllFromReplies(reading));
    if (addsOnlyTime && !prompts.awaitsAnswer && latest > -Infinity) {
      newest.consider(latest, offset + start, offset + end);
      continue;
    }
    const record = parseLine(block, start, end);
    if (!record) continue;
    takeRecord(reading, record);
    prompts.take(record, offset + start);
    summaries.take(record);
    newest.take(record, offset + start);
    if (timeOf(record) > latest) reading.oddTimes = true;
  }
}

function findPointers(block: Buffer, path: string, pointers: Set<string>): void {
  for (let at = block.indexOf(TOOL_RESULTS); at >= 0; at = block.indexOf(TOOL_RESULTS, at + 1)) {
    const [pointer] =
      TOOL_RESULT.exec(block.toString('latin1', Math.max(0, at - ID_LENGTH), at + LONGEST_POINTER)) ?? [];
    if (pointer !== undefined && !basename(path).startsWith(pointer.slice(0, ID_LENGTH))) pointers.add(pointer);
  }
}

/** A slug may first appear on a line that is otherwise skipped. Only a line with a new one is parsed. */
function findSlugs(block: Buffer, reading: Reading): void {
  for (let at = block.indexOf(SLUG_KEY_END); at >= 0; at = block.indexOf(SLUG_KEY_END, at + 1)) {
    const value = at + SLUG_KEY_END.length;
    if (block.toString('latin1', value - SLUG_KEY.length, value) !== SLUG_KEY) continue;
    if (reading.slugs?.includes(block.toString('utf8', value, block.indexOf('"', value)))) continue;
    const start = block.lastIndexOf(LF, at) + 1;
    at = block.indexOf(LF, at);
    const line = block.subarray(start, at + 1);
    for (const span of spansIn(line)) takeSlug(reading, parseLine(line, ...span) ?? {});
  }
}
