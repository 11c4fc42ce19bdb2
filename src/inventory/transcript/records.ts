// What the records of a transcript mean.
import { isRecord } from '../../model/collections.js';
import type { Origin } from '../../model/session.js';
import type { JsonRecord } from './lines.js';

export function textIn(record: JsonRecord, key: string): string | undefined {
  const value = record[key];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function isMessage(record: JsonRecord): boolean {
  return record.type === 'user' || record.type === 'assistant';
}

export function blocksIn({ message }: JsonRecord): JsonRecord[] {
  const content = isRecord(message) ? message.content : undefined;
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

export function isToolResult(block: JsonRecord): boolean {
  return block.type === 'tool_result' || 'tool_use_id' in block;
}

export function textsIn(blocks: readonly JsonRecord[]): string[] {
  return blocks.flatMap((block) => (block.type === 'text' ? (textIn(block, 'text') ?? []) : []));
}

/** The client's own tags have a `-` or `_` in their name, which tells them from pasted HTML. */
const LEADING_TAG = /^<([a-z]+[-_][a-z_-]+)(?:\s[^<>]*)?>/;

function withoutLeadingTags(text: string): string {
  let rest = text.trim();
  for (let tag = LEADING_TAG.exec(rest); tag; tag = LEADING_TAG.exec(rest)) {
    const closing = `</${tag[1] ?? ''}>`;
    const end = rest.indexOf(closing);
    if (end < 0) break;
    rest = rest.slice(end + closing.length).trimStart();
  }
  return rest;
}

/** What a person or a script sent to Claude; undefined when the record is not a turn. */
export function promptIn(record: JsonRecord): string | undefined {
  if (record.type !== 'user' || record.promptSource === 'system') return undefined;
  if (record.isMeta === true || record.isSidechain === true || record.isCompactSummary === true) return undefined;
  const blocks = blocksIn(record);
  if (blocks.some(isToolResult)) return undefined;
  const texts = textsIn(blocks);
  const typed = texts.map(withoutLeadingTags).filter((text) => text !== '');
  if (typed[0]?.startsWith('[Request interrupted by user')) return undefined;
  if (typed.length > 0) return typed.join('\n');
  if (blocks.some((block) => block.type === 'image' || block.type === 'document')) return '';
  // A script may well wrap its whole prompt in a tag of its own.
  const isScripted = record.promptSource === 'sdk' && !/^\s*<(?:command|local-command|bash)-/.test(texts[0] ?? '');
  return isScripted && texts.length > 0 ? texts.join('\n') : undefined;
}

export function originOf(record: JsonRecord): Origin | undefined {
  const entrypoint = textIn(record, 'entrypoint');
  if (entrypoint === undefined) return record.promptSource === 'sdk' ? 'headless' : undefined;
  if (entrypoint === 'cli') return 'cli';
  if (/desktop|local-agent/.test(entrypoint)) return 'desktop';
  if (/vscode|jetbrains|\bide\b/.test(entrypoint)) return 'ide';
  return entrypoint.startsWith('sdk') ? 'headless' : undefined;
}
