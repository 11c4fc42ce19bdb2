// What a person or a script entered, as far as one record shows it. prompts.ts decides which of it was sent.
import { isRecord } from '../../../model/collections.js';
import type { JsonRecord } from '../../json-lines.js';
import { asBlocks, blocksIn, isToolResult, resultOf, textsIn } from './records.js';

export interface Input {
  /**
   * - `sent`: it went to the model
   * - `local`: the client ran it, as it does `/model` or a `!` line; the model may have answered
   * - `queued`: it was entered while Claude was working; a later record may deliver it
   */
  kind: 'sent' | 'local' | 'queued';
  /** As it was typed. Empty for an image alone. */
  text: string;
}

/** The tags that the client puts before what was typed, or in its place. Any other tag is the sender's own text. */
const CLIENT_TAG =
  /^<((?:ide_|command-|local-command-|bash-)[a-z_-]+|[a-z-]+-(?:reminder|hook|message|input))(?:\s[^<>]*)?>/;
const NOTICE = /^\s*(?:<[a-z]+-notification>|\{"task_id":)/;
const FROM_PEER = /^\s*Another Claude session sent a message/;
const PEER_TAG = /<teammate-message((?:\s+[\w-]+="[^"]*")*)>([^]*?)(?:<\/teammate-message>|$)/g;
const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/;
const REFUSAL = /^The user doesn't want to proceed.*?(?:the user said|reason for the rejection):/;
const NOTE_AFTER_REFUSAL = "\n\nNote: The user's next message";

export function inputIn(record: JsonRecord): Input | undefined {
  if (record.isMeta === true || record.isSidechain === true || record.isCompactSummary === true) return undefined;
  if (isNotice(record)) return undefined;
  if (record.type === 'user') return inputAmong(blocksIn(record));
  if (record.type === 'attachment') return midTurnInput(record.attachment);
  return record.type === 'queue-operation' && record.operation === 'enqueue' ? queuedInput(record) : undefined;
}

/** Whether the client wrote it to tell Claude something, such as that a background task has ended. */
export function isNotice(record: JsonRecord): boolean {
  const { promptSource, origin } = record;
  if (promptSource === 'system' || (isRecord(origin) && origin.kind === 'task-notification')) return true;
  const texts = record.type === 'user' ? textsIn(blocksIn(record)) : [];
  return texts.length > 0 && texts.every((text) => NOTICE.test(text));
}

function midTurnInput(attachment: unknown): Input | undefined {
  if (!isRecord(attachment) || attachment.type !== 'queued_command') return undefined;
  const isPrompt = (attachment.commandMode ?? 'prompt') === 'prompt' && attachment.isMeta !== true;
  return isPrompt && !isNotice(attachment) ? inputAmong(asBlocks(attachment.prompt)) : undefined;
}

/** A command that waits in the queue gets a record of its own when it runs. */
function queuedInput(record: JsonRecord): Input | undefined {
  const text = queuedTextIn(record);
  return text && !SLASH_COMMAND.test(text) ? { kind: 'queued', text } : undefined;
}

/** Of a `queue-operation` record. */
export function queuedTextIn({ content }: JsonRecord): string | undefined {
  return inputAmong(asBlocks(content))?.text;
}

function inputAmong(blocks: readonly JsonRecord[]): Input | undefined {
  if (blocks.some(isToolResult)) return undefined;
  const parts = textsIn(blocks).flatMap((text) => (FROM_PEER.test(text) ? [] : splitLeadingTags(text)));
  const tagged = (name: string): string | undefined => parts.find(({ tags }) => tags.has(name))?.tags.get(name);
  const command = tagged('command-name');
  if (command !== undefined) {
    // The client puts `command-message` first for a command that expands into a prompt.
    const isPrompt = parts.some(({ tags }) => tags.keys().next().value === 'command-message');
    return { kind: isPrompt ? 'sent' : 'local', text: `${command} ${tagged('command-args') ?? ''}`.trim() };
  }
  const typed = parts.flatMap(({ rest }) => rest || []);
  if (typed[0]?.startsWith('[Request interrupted by user')) return undefined;
  if (typed.length > 0) return { kind: 'sent', text: typed.join('\n') };
  const shellLine = tagged('bash-input');
  if (shellLine !== undefined) return { kind: 'local', text: `!${shellLine}` };
  const hasAttachment = blocks.some((block) => block.type === 'image' || block.type === 'document');
  return hasAttachment ? { kind: 'sent', text: '' } : undefined;
}

/** Text after a notice is part of the notice, so it is left out of `rest`. */
function splitLeadingTags(text: string): { tags: Map<string, string>; rest: string } {
  const tags = new Map<string, string>();
  let rest = text.trim();
  while (!NOTICE.test(rest)) {
    const [opening = '', name] = CLIENT_TAG.exec(rest) ?? [];
    const closing = `</${name ?? ''}>`;
    const end = name === undefined ? -1 : rest.indexOf(closing);
    if (name === undefined || end < 0) return { tags, rest };
    tags.set(name, rest.slice(opening.length, end).trim());
    rest = rest.slice(end + closing.length).trimStart();
  }
  return { tags, rest: '' };
}

/** What other agents sent to this one. The client passes it on as if the person had typed it. */
export function peerMessagesIn({
  type,
  message,
  attachment,
  isSidechain,
}: JsonRecord): { from?: string; text: string }[] {
  if (isSidechain === true) return [];
  const content = type === 'user' && isRecord(message) ? message.content : isRecord(attachment) && attachment.prompt;
  return textsIn(asBlocks(content)).flatMap((text) => {
    if (!FROM_PEER.test(text) && !/^\s*<teammate-message/.test(text)) return [];
    const tagged = [...text.matchAll(PEER_TAG)].map(([, attributes = '', body = '']) => ({
      from: /teammate_id="([^"]*)"/.exec(attributes)?.[1],
      text: body.trim(),
    }));
    return tagged.length > 0 ? tagged : { text };
  });
}

/** What a person put into a tool's result: why they refused the tool, or their answers to Claude's questions. */
export function remarksIn(record: JsonRecord): string[] {
  if (record.type !== 'user' || record.isSidechain === true) return [];
  const reasons = blocksIn(record).flatMap((block) => {
    const text = block.is_error === true ? resultOf(block).join('\n') : '';
    const [lead] = REFUSAL.exec(text) ?? [];
    return (lead !== undefined && text.slice(lead.length).split(NOTE_AFTER_REFUSAL)[0]?.trim()) || [];
  });
  const { questions, answers } = isRecord(record.toolUseResult) ? record.toolUseResult : ({} as JsonRecord);
  const answered = Object.entries(Array.isArray(questions) && isRecord(answers) ? answers : {});
  return [
    ...reasons,
    ...answered.flatMap(([question, answer]) => (typeof answer === 'string' ? `${question}\n→ ${answer}` : [])),
  ];
}

/** False for a tool result's line, as the client spells it, in which `remarksIn` would find nothing. */
export function mayHaveRemarks(line: Buffer): boolean {
  return line.includes('_error":true') || line.includes('wers":{');
}
