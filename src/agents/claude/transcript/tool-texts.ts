// What `--tools` adds to a search: every text of every message, tool calls, and their results.
import { isTranscriptPath } from '../../names.js';
import { headOf } from './line-kinds.js';
import { blocksOf, type JsonRecord, parseLine, spansIn, stringsIn } from '../../json-lines.js';
import { blocksIn, isMessage, isToolResult, resultOf, textsIn } from './records.js';

/** Gives `take` the texts of a transcript or of a saved tool result until it returns true. */
export function readToolTexts(path: string, patterns: readonly string[], take: (text: string) => boolean): void {
  const sieve = sieveFor(patterns);
  for (const block of blocksOf(path)) {
    if (!isTranscriptPath(path)) {
      if (take(block.toString())) return;
      continue;
    }
    for (const [start, end] of spansIn(block)) {
      if (headOf(block, start, end) === 'noise' || sieve?.test(block.toString('latin1', start, end)) === false)
        continue;
      const record = parseLine(block, start, end);
      if (record && isMessage(record) && toolTextsIn(record).some(take)) return;
    }
  }
}

/**
 * Plain words are spelled the same in JSON, so most lines need no parsing.
 * The exceptions are a letter that is escaped, and the Kelvin sign, which is a K once it is normalised.
 */
function sieveFor(patterns: readonly string[]): RegExp | undefined {
  const words = patterns.join('|');
  return /^[\w |-]+$/.test(words) ? new RegExp(`${words}|\\\\u(?:00[2-7]|212a)|\xe2\x84\xaa`, 'i') : undefined;
}

function toolTextsIn(record: JsonRecord): string[] {
  const blocks = blocksIn(record);
  return [
    ...textsIn(blocks),
    ...blocks.flatMap((block) => stringsIn(isToolResult(block) ? resultOf(block) : block.input)),
  ];
}
