import { isRecord } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { headOf } from './heads.js';
import { blocksOf, type JsonRecord, parseLine, spansIn } from './lines.js';
import { blocksIn, isToolResult, promptIn, textIn, textsIn } from './records.js';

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
  // Plain words are spelled the same in JSON, unless a line escapes letters; so most lines need no parsing.
  const sieve = /^[\w |-]+$/.test(pattern) ? new RegExp(`${pattern}|\\\\u00[2-7]`, 'i') : undefined;
  for (const path of paths) {
    const passage = attempt(() =>
      path.endsWith('.jsonl') ? searchTranscript(path, regex, sieve, tools) : searchText(path, regex),
    );
    if (passage !== undefined) return passage;
  }
  return undefined;
}

function searchTranscript(path: string, regex: RegExp, sieve: RegExp | undefined, tools: boolean): string | undefined {
  for (const block of blocksOf(path)) {
    for (const [start, end] of spansIn(block)) {
      const head = headOf(block, start, end);
      if (head === 'noise' || (head === 'tool-result' && !tools)) continue;
      if (sieve?.test(block.toString('latin1', start, end)) === false) continue;
      const record = parseLine(block, start, end);
      for (const text of record ? searchableIn(record, tools) : []) {
        const passage = passageIn(text, regex);
        if (passage !== undefined) return passage;
      }
    }
  }
  return undefined;
}

function searchText(path: string, regex: RegExp): string | undefined {
  for (const block of blocksOf(path)) {
    const passage = passageIn(block.toString(), regex);
    if (passage !== undefined) return passage;
  }
  return undefined;
}

function searchableIn(record: JsonRecord, tools: boolean): string[] {
  if (record.type === 'pr-link') return [textIn(record, 'prUrl') ?? ''];
  if (record.type === 'custom-title') return [textIn(record, 'customTitle') ?? ''];
  if (record.type === 'ai-title') return [textIn(record, 'aiTitle') ?? ''];
  if (record.type !== 'user' && record.type !== 'assistant') return [];
  const blocks = blocksIn(record);
  if (!tools) {
    if (record.type === 'user') return [promptIn(record) ?? ''];
    return record.isSidechain === true ? [] : textsIn(blocks);
  }
  return [
    ...textsIn(blocks),
    ...blocks.flatMap((block) => stringsIn(isToolResult(block) ? resultOf(block) : block.input)),
  ];
}

export function resultOf({ content }: JsonRecord): string[] {
  if (typeof content === 'string') return [content];
  return Array.isArray(content) ? textsIn(content.filter(isRecord)) : [];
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
  const passage = `${start > 0 ? '…' : ''}${text.slice(start, end).replace(/\s+/g, ' ').trim()}${end < text.length ? '…' : ''}`;
  return Buffer.from(passage).toString();
}
