import { attempt } from '../../../model/errors.js';
import type { Message } from '../../../model/outputs/show.js';
import { headOf } from './line-kinds.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import { UserWords } from './prompts.js';
import { blocksIn, isMessage, isToolResult, resultOf, textIn, textsIn } from './records.js';
import { Repeats } from './repeats.js';
import { abandonedLinesIn } from './rewinds.js';
import { planIn, proposesPlan } from './tool-calls.js';
import { mayHaveRemarks, peerMessagesIn } from './user-input.js';

/** The conversation in the order of the file, one message in memory at a time. */
export function* conversationIn(path: string, tools: boolean): Generator<Message> {
  const userWords = new UserWords(path);
  const repeats = new Repeats();
  const isAbandoned = abandonedLinesIn(path);
  let lastPlan: string | undefined;
  let awaitsApproval = false;
  let position = -1;
  for (const line of linesOf(path)) {
    position++;
    const head = headOf(line, 0, line.length);
    if (head === 'noise' || (head === 'tool-result' && !tools && !awaitsApproval && !mayHaveRemarks(line))) continue;
    const record = parseLine(line);
    if (!record || record.isSidechain === true) continue;
    const time = textIn(record, 'timestamp') ?? null;
    const messages = isMessage(record) ? [...messagesIn(record, time, tools)] : [];
    const plan = planIn(record);
    if (plan !== undefined && plan !== lastPlan) messages.push({ role: 'plan', time, text: (lastPlan = plan) });
    if (isMessage(record)) awaitsApproval = proposesPlan(record);
    for (const { from, text } of peerMessagesIn(record)) messages.push({ role: 'agent', time, from, text });
    for (const text of userWords.in(record, position))
      messages.push({ role: 'user', time, text: text || '(an attachment)' });
    for (const [nth, message] of messages.entries()) {
      if (!repeats.has(record, message.text, nth))
        yield isAbandoned(position) ? { ...message, abandoned: true } : message;
    }
  }
}

/** What Claude said and did, and what came of it. */
function* messagesIn(record: JsonRecord, time: string | null, tools: boolean): Generator<Message> {
  const blocks = blocksIn(record);
  if (record.isCompactSummary === true) yield { role: 'summary', time, text: textsIn(blocks).join('\n') };
  for (const block of blocks) {
    const text = block.type === 'text' && record.type === 'assistant' ? textIn(block, 'text') : undefined;
    if (text !== undefined) yield { role: 'assistant', time, text };
    if (!tools) continue;
    if (block.type === 'tool_use') {
      yield { role: 'tool-call', time, tool: textIn(block, 'name'), text: JSON.stringify(block.input ?? {}, null, 2) };
    } else if (isToolResult(block)) yield { role: 'tool-result', time, text: resultOf(block).join('\n') };
  }
}

const SAMPLE_BYTES = 4 * 1024 * 1024;

/** The files that tool calls name near the start of a transcript, as far as it can be read. */
export function toolFilesIn(transcript: string): string[] {
  const paths: string[] = [];
  attempt(() => {
    for (const line of linesOf(transcript, SAMPLE_BYTES)) {
      const mentions = line.includes('"file_path":"') ? line.toString().matchAll(/"file_path":"([^"\\]+)"/g) : [];
      for (const [, path = ''] of mentions) paths.push(path);
    }
  });
  return paths;
}
