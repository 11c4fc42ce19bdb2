// What the records of a transcript mean.
import { isRecord } from '../../../model/collections.js';
import type { Origin } from '../../../model/session.js';
import type { JsonRecord } from '../../json-lines.js';

export function textIn(record: JsonRecord, key: string): string | undefined {
  const value = record[key];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function isMessage(record: JsonRecord): boolean {
  return record.type === 'user' || record.type === 'assistant';
}

/** The client also writes replies itself, such as an error or "No response requested". */
export function isModelReply({ type, message }: JsonRecord): boolean {
  return type === 'assistant' && !(isRecord(message) && message.model === '<synthetic>');
}

export function blocksIn({ message }: JsonRecord): JsonRecord[] {
  return asBlocks(isRecord(message) ? message.content : undefined);
}

export function asBlocks(content: unknown): JsonRecord[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

export function isToolResult(block: JsonRecord): boolean {
  return block.type === 'tool_result' || 'tool_use_id' in block;
}

export function textsIn(blocks: readonly JsonRecord[]): string[] {
  return blocks.flatMap((block) => (block.type === 'text' ? (textIn(block, 'text') ?? []) : []));
}

/** The texts of a tool result's block. */
export function resultOf({ content }: JsonRecord): string[] {
  return textsIn(asBlocks(content));
}

export function originOf(record: JsonRecord): Origin | undefined {
  const entrypoint = textIn(record, 'entrypoint');
  if (entrypoint === undefined) return record.promptSource === 'sdk' ? 'headless' : undefined;
  if (entrypoint === 'cli') return 'cli';
  if (/desktop|local-agent/.test(entrypoint)) return 'desktop';
  if (/vscode|jetbrains|\bide\b/.test(entrypoint)) return 'ide';
  return entrypoint.startsWith('sdk') ? 'headless' : undefined;
}
