// A conversation in pieces, so that one of any length can be streamed.
import type { Message, ShowOutput } from '../model/outputs/show.js';
import { count } from '../model/units.js';
import { markdownMessages, piecesOf, speakerOf, timeOf } from '../model/wording/conversation.js';
import { markdownText } from '../model/wording/markdown.js';
import { clean, cleanLines, showPath, showTime, type Style, toJson } from './style.js';

export type Heading = Omit<ShowOutput, 'messages'>;
export type ConversationFormat = 'text' | 'markdown' | 'json';

function* asText(heading: Heading, messages: Iterable<Message>, style: Style): Generator<string> {
  const { bold, dim, cyan, green } = style.colors;
  yield `${bold(clean(heading.title ?? heading.id))}\n${dim(factsOf(heading, style))}\n`;
  for (const message of messages) {
    if (message.skipped !== undefined) yield `\n${dim(`… ${count(message.skipped, 'message')} left out`)}\n`;
    const paint = message.role === 'user' ? cyan : message.role === 'assistant' ? green : dim;
    yield `\n${bold(paint(clean(speakerOf(message))))}  ${dim(timeOf(message, showTime))}\n  `;
    // The indent keeps a message from passing for another speaker's heading.
    for (const piece of piecesOf(message.text.trimEnd())) yield cleanLines(piece).replace(/\n(?!\n)/g, '\n  ');
    yield '\n';
  }
}

function* asMarkdown(heading: Heading, messages: Iterable<Message>, style: Style): Generator<string> {
  yield `# ${markdownText(heading.title ?? heading.id)}\n\n${markdownText(factsOf(heading, style))}\n`;
  yield* markdownMessages(messages, showTime);
}

function* asJson(heading: Heading, messages: Iterable<Message>): Generator<string> {
  yield `${toJson(heading).slice(0, -1)},"messages":[`;
  let separator = '\n';
  for (const { text, ...rest } of messages) {
    yield `${separator}${toJson(rest).slice(0, -1)},"text":"`;
    for (const piece of piecesOf(text)) yield toJson(piece).slice(1, -1);
    yield '"}';
    separator = ',\n';
  }
  yield '\n]}\n';
}

function factsOf({ id, profile, project, source }: Heading, style: Style): string {
  return [id, clean(profile), showPath(project, style), ...(source === 'profile' ? [] : [`from the ${source}`])].join(
    ' · ',
  );
}

export const CONVERSATION_FORMATS: Record<ConversationFormat, typeof asText> = {
  text: asText,
  markdown: asMarkdown,
  json: asJson,
};
