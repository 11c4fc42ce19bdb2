// Speech is what a search covers: what the person and Claude said, titles and pull-request URLs.
import { withBytes } from '../../../system/file-bytes.js';
import { asTitle, type Line } from '../../reading.js';
import { type Head, headOf } from './line-kinds.js';
import { blocksOf, type JsonRecord, parseLine, spansIn } from '../../json-lines.js';
import { PromptFinder } from './prompts.js';
import { blocksIn, textIn, textsIn } from './records.js';
import { Summaries } from './summaries.js';
import { inputIn, mayHaveRemarks, remarksIn } from './user-input.js';

/** The lines with speech, in the order of the file. `onText` gets each of their texts, in any order. */
export function findSpeech(path: string, size: number, onText: (text: string) => void): Line[] {
  const lines: Line[] = [];
  const keep = (line: Line, texts: readonly string[]): void => {
    if (texts.length > 0) lines.push(line);
    texts.forEach(onText);
  };
  // Whether input was sent, and whose a summary is, shows only in later records.
  const inputLengths = new Map<number, number>();
  const prompts = new PromptFinder(({ position, text }) => keep([position, inputLengths.get(position) ?? 0], [text]));
  const summaries = new Summaries();
  const summaryLines = new Map<string | undefined, Line>();

  let offset = 0;
  for (const block of blocksOf(path, 0, size)) {
    for (const [start, end] of spansIn(block)) {
      const head = headOf(block, start, end);
      if (head === 'noise' || !(prompts.awaitsAnswer || mayHaveSpeech(head, block.subarray(start, end)))) continue;
      const record = parseLine(block, start, end);
      if (!record) continue;
      const line: Line = [offset + start, end - start];
      if (record.type === 'summary') summaryLines.set(textIn(record, 'summary'), line);
      else if (inputIn(record)) inputLengths.set(...line);
      else keep(line, wordsIn(record));
      prompts.take(record, offset + start);
      summaries.take(record);
    }
    offset += block.length;
  }
  prompts.finish();
  const summary = summaries.isEmpty ? undefined : summaries.ownIn(path, size);
  const summaryLine = summary === undefined ? undefined : summaryLines.get(summary);
  if (summaryLine) keep(summaryLine, wordsIn({ type: 'summary', summary }));
  return lines.sort(([a], [b]) => a - b);
}

/** Most replies are a thought or a tool call. Node looks for the first byte, so `"text"` is sought from its rare `x`. */
function mayHaveSpeech(head: Head, line: Buffer): boolean {
  if (head === 'tool-result') return mayHaveRemarks(line);
  return head !== 'reply' || line.includes('xt"') || !line.includes('"content":[');
}

/** Of a record that `findSpeech` keeps. */
function wordsIn(record: JsonRecord): string[] {
  if (record.type === 'assistant') return record.isSidechain === true ? [] : textsIn(blocksIn(record));
  const text = inputIn(record)?.text ?? labelIn(record);
  return text === undefined ? remarksIn(record) : [text];
}

function labelIn(record: JsonRecord): string | undefined {
  if (record.type === 'pr-link') return textIn(record, 'prUrl');
  if (record.type === 'custom-title') return textIn(record, 'customTitle');
  if (record.type === 'ai-title') return textIn(record, 'aiTitle');
  return record.type === 'summary' ? asTitle(textIn(record, 'summary')) : undefined;
}

/** Reads only those lines, and gives `take` their texts until it returns true. */
export function readSpeech(path: string, lines: Iterable<Line>, take: (text: string) => boolean): void {
  withBytes(path, (bytes) => {
    for (const [start, length] of lines) {
      const line = Buffer.allocUnsafe(length);
      const record = parseLine(line, 0, bytes.read(line, 0, length, start));
      if (record && wordsIn(record).some(take)) return;
    }
  });
}
