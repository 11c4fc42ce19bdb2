import { attempt } from '../../../model/errors.js';
import type { Message } from '../../../model/outputs/show.js';
import { headOf } from './line-kinds.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import { UserWords } from './prompts.js';
import { blocksIn, isMessage, isToolResult, resultOf, textIn, textsIn } from './records.js';
import { mayHaveRemarks } from './user-input.js';

/** The conversation in the order of the file, one message in memory at a time. */
export function* conversationIn(path: string, tools: boolean): Generator<Message> {
  const userWords = new UserWords(path);
  let position = -1;
  for (const line of linesOf(path)) {
    position++;
    const head = headOf(line, 0, line.length);
    if (head === 'noise' || (head === 'tool-result' && !tools && !mayHaveRemarks(line))) continue;
    const record = parseLine(line);
    if (!record || record.isSidechain === true) continue;
    const time = textIn(record, 'timestamp') ?? null;
    if (isMessage(record)) yield* messagesIn(record, time, tools);
    for (const text of userWords.in(record, position)) yield { role: 'user', time, text: text || '(an attachment)' };
  }
}

/** All but the person's own words. */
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
