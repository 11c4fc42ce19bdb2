// A conversation's messages in pieces, so that one of any length can be streamed. `show` and exports share them.
import type { Message } from '../outputs/show.js';
import { fenced, markdownText } from './markdown.js';
import { cleanLines } from './safe-text.js';

const SPEAKERS: Record<Message['role'], string> = {
  user: 'You',
  assistant: 'Claude',
  agent: 'Another agent',
  plan: 'Plan',
  summary: 'Summary of the conversation so far',
  'tool-call': 'Tool call',
  'tool-result': 'Tool result',
};

const PIECE = 256 * 1024;

export const MESSAGE_START = '\n## ';

export function speakerOf({ role, tool, from = tool }: Message): string {
  if (from === undefined) return SPEAKERS[role];
  return role === 'assistant' ? from : `${SPEAKERS[role]}: ${from}`;
}

/** An export is compared without this line, so a later rewind does not make it another conversation. */
export function timeOf({ time, abandoned }: Message, format: (time: number) => string): string {
  const parsed = Date.parse(time ?? '');
  return [Number.isNaN(parsed) ? [] : format(parsed), abandoned ? '(abandoned by a rewind)' : []].flat().join(' ');
}

/** Cleaning a very long text at once would hold several copies of it. */
export function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const end = start + PIECE + Number(/[\r\uD800-\uDBFF]/.test(text.charAt(start + PIECE - 1)));
    yield text.slice(start, end);
    start = end;
  }
}

export function* markdownMessages(
  messages: Iterable<Message>,
  formatTime: (time: number) => string,
): Generator<string> {
  for (const message of messages) {
    // Transcripts quote web pages and files. In a fence, none of that can load an image or run in a viewer.
    yield `${MESSAGE_START}${markdownText(speakerOf(message))}\n\n${timeOf(message, formatTime)}\n\n`;
    for (const piece of piecesOf(fenced(message.text.trimEnd()))) yield cleanLines(piece);
    yield '\n';
  }
}
