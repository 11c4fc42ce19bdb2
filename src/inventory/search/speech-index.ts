// What a search remembers of one transcript. It has no text: only where the speech lies, and a filter of its letters.
import { readerOf } from '../../agents/index.js';
import type { FileInfo } from '../../model/files.js';
import type { Line } from '../../agents/reading.js';
import { buildFilter } from './letter-filter.js';

export interface SpeechIndex {
  filter: Uint8Array;
  /** The start and the length of each line with speech. */
  lines: Uint8Array;
}

const START_BYTES = 6;
const LINE_BYTES = START_BYTES + 4;

export function indexSpeech({ path, size }: FileInfo): SpeechIndex {
  let found: Line[] = [];
  const filter = buildFilter(
    (add) => (found = readerOf(path).findSpeech(path, size, (text) => add(text.normalize('NFC')))),
  );
  const lines = Buffer.alloc(found.length * LINE_BYTES);
  found.forEach(([start, length], at) =>
    lines.writeUInt32LE(length, lines.writeUIntLE(start, at * LINE_BYTES, START_BYTES)),
  );
  return { filter, lines };
}

export function* linesIn({ lines }: SpeechIndex): Generator<Line> {
  const bytes = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
  for (let at = 0; at < bytes.length; at += LINE_BYTES)
    yield [bytes.readUIntLE(at, START_BYTES), bytes.readUInt32LE(at + START_BYTES)];
}
