import type { Message } from '../../model/outputs/show.js';
import { type JsonRecord, linesOf, parseLine } from './lines.js';
import { blocksIn, isMessage, isToolResult, promptIn, textIn, textsIn } from './records.js';
import { resultOf } from './search.js';
import { headOf } from './heads.js';

/** The conversation in the order of the file, one message in memory at a time. */
export function* conversationIn(path: string, tools: boolean): Generator<Message> {
  for (const line of linesOf(path)) {
    const head = headOf(line, 0, line.length);
    const record = head === 'noise' || (head === 'tool-result' && !tools) ? undefined : parseLine(line);
    if (record && isMessage(record) && record.isSidechain !== true) yield* messagesIn(record, tools);
  }
}

function* messagesIn(record: JsonRecord, tools: boolean): Generator<Message> {
  const time = textIn(record, 'timestamp') ?? null;
  const blocks = blocksIn(record);
  const prompt = promptIn(record);
  if (prompt !== undefined) yield { role: 'user', time, text: prompt || '(an attachment)' };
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
