import { attempt } from '../../../model/errors.js';
import { maskCredentials } from '../../secrets/mask.js';
import { headOf } from './line-kinds.js';
import { blocksOf, type JsonRecord, parseLine, spansIn } from './lines.js';
import { UserWords } from './prompts.js';
import { readTranscript } from './reader.js';
import { blocksIn, isToolResult, resultOf, textIn, textsIn } from './records.js';
import { mayHaveRemarks } from './user-input.js';

export interface SearchJob {
  paths: readonly string[];
  pattern: string;
  /** Also tool calls and their results. */
  tools: boolean;
}

const BEFORE = 30;
const AFTER = 200;

/** Throws a SyntaxError for a bad pattern. */
export function compilePattern(pattern: string): RegExp {
  const source = pattern.normalize('NFC');
  // Unicode mode refuses needless escapes such as `\-`, so it is only for the patterns that need it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(source);
  return (needsUnicode ? attempt(() => new RegExp(source, 'imu')) : undefined) ?? new RegExp(source, 'im');
}

/** The first passage of a session's files that matches. */
export function searchFiles({ paths, pattern, tools }: SearchJob): string | undefined {
  const regex = compilePattern(pattern);
  // Plain words are spelled the same in JSON, so most lines need no parsing.
  // The exceptions are a line that escapes letters, and a command, whose name and arguments stand apart.
  const sieve = /^[\w |-]+$/.test(pattern) ? new RegExp(`${pattern}|\\\\u00[2-7]|<command-name>`, 'i') : undefined;
  for (const path of paths) {
    const passage = attempt(() =>
      path.endsWith('.jsonl') ? searchTranscript(path, regex, sieve, tools) : searchText(path, regex),
    );
    if (passage !== undefined) return passage;
  }
  return undefined;
}

function searchTranscript(path: string, regex: RegExp, sieve: RegExp | undefined, tools: boolean): string | undefined {
  const userWords = new UserWords(path);
  const matches = (text: string): boolean => passageIn(text, regex) !== undefined;
  let mayMatchSummary = false;
  let position = -1;
  for (const block of blocksOf(path)) {
    for (const [start, end] of spansIn(block)) {
      position++;
      const head = headOf(block, start, end);
      if (head === 'noise') continue;
      if (head === 'tool-result' && !tools && !mayHaveRemarks(block.subarray(start, end))) continue;
      if (sieve?.test(block.toString('latin1', start, end)) === false) continue;
      const record = parseLine(block, start, end);
      if (!record) continue;
      if (record.type === 'summary') mayMatchSummary ||= matches(textIn(record, 'summary') ?? '');
      for (const text of [...userWords.in(record, position, matches), ...searchableIn(record, tools)]) {
        const passage = passageIn(text, regex);
        if (passage !== undefined) return passage;
      }
    }
  }
  // Only a whole reading tells this session's summary from those of others.
  return mayMatchSummary ? passageIn(readTranscript(path).summary ?? '', regex) : undefined;
}

function searchText(path: string, regex: RegExp): string | undefined {
  for (const block of blocksOf(path)) {
    const passage = passageIn(block.toString(), regex);
    if (passage !== undefined) return passage;
  }
  return undefined;
}

/** All but the person's own words. */
function searchableIn(record: JsonRecord, tools: boolean): string[] {
  if (record.type === 'pr-link') return [textIn(record, 'prUrl') ?? ''];
  if (record.type === 'custom-title') return [textIn(record, 'customTitle') ?? ''];
  if (record.type === 'ai-title') return [textIn(record, 'aiTitle') ?? ''];
  if (record.type !== 'user' && record.type !== 'assistant') return [];
  const blocks = blocksIn(record);
  if (!tools) return record.type === 'assistant' && record.isSidechain !== true ? textsIn(blocks) : [];
  return [
    ...textsIn(blocks),
    ...blocks.flatMap((block) => stringsIn(isToolResult(block) ? resultOf(block) : block.input)),
  ];
}

/** The values, never the keys. */
function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function passageIn(raw: string, regex: RegExp): string | undefined {
  const text = raw.normalize('NFC');
  const match = text === '' ? null : regex.exec(text);
  if (!match) return undefined;
  const [start, end] = [Math.max(0, match.index - BEFORE), match.index + AFTER];
  const passage = `${start > 0 ? '…' : ''}${maskCredentials(text, start, end).replace(/\s+/g, ' ').trim()}${end < text.length ? '…' : ''}`;
  return Buffer.from(passage).toString();
}
