// The index of a transcript that other programs may delete. It has no text: only where the entries lie, and filters of their letters.
import { readerOf } from '../../agents/index.js';
import { errorMessage } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Spot } from '../../model/search.js';
import type { FileBytes } from '../../system/file-bytes.js';
import { openContent } from '../../system/file-content.js';
import { fold } from './fold.js';
import { FilterBuilder, mayContain } from './letter-filter.js';
import { headOf, isSpeech, kindOf, type Needle, type TranscriptIndex } from './transcript-index.js';

export type LineData = [speechFilter: Uint8Array, toolFilter: Uint8Array, rows: Uint8Array];

/** An entry's row has its head, and then its spot. */
const AT = { head: 0, start: 2, length: 8, nth: 12 };
const ROW = 14;

/** Runs on any thread. */
export function indexLines({ path, size }: FileInfo): LineData | { problem: string } {
  const [speech, tools] = [new FilterBuilder(), new FilterBuilder()];
  const rows = new Rows();
  try {
    readerOf(path).findEntries(path, size, (entry, spot) => {
      (isSpeech(entry.kind) ? speech : tools).add(fold(entry.text));
      rows.add(headOf(entry), spot);
    });
  } catch (error) {
    return { problem: errorMessage(error) };
  }
  return [speech.finish(), tools.finish(), rows.finish()];
}

/** In the order of the file, since a compressed one can only be read forwards. Entries come nearly in that order. */
class Rows {
  private bytes = Buffer.alloc(64 * ROW);
  private count = 0;

  add(head: number, [start, length, nth]: Spot): void {
    if (this.count * ROW === this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length);
    const { bytes } = this;
    const startOf = (row: number): number => bytes.readUIntLE(row * ROW + AT.start, AT.length - AT.start);
    let place = this.count;
    for (let step = 1024; step > 0; step >>= 1) while (place >= step && startOf(place - step) > start) place -= step;
    const at = place * ROW;
    bytes.copyWithin(at + ROW, at, this.count++ * ROW);
    bytes.writeUInt16LE(head, at + AT.head);
    bytes.writeUIntLE(start, at + AT.start, AT.length - AT.start);
    bytes.writeUInt32LE(length, at + AT.length);
    bytes.writeUInt16LE(nth & 0xffff, at + AT.nth);
  }

  finish(): Uint8Array {
    return new Uint8Array(this.bytes.subarray(0, this.count * ROW));
  }
}

export class LineIndex implements TranscriptIndex {
  private readonly rows: DataView;
  private knownHeads: Uint16Array | undefined;
  private readonly ofSort: (Uint8Array | undefined)[] = [];

  constructor(
    private readonly path: string,
    private readonly data: LineData,
  ) {
    const [, , rows] = data;
    this.rows = new DataView(rows.buffer, rows.byteOffset, rows.length);
  }

  get heads(): Uint16Array {
    if (this.knownHeads) return this.knownHeads;
    const heads = new Uint16Array(this.rows.byteLength / ROW);
    for (let at = 0; at < heads.length; at++) heads[at] = this.rows.getUint16(at * ROW + AT.head, true);
    return (this.knownHeads = heads);
  }

  entriesWith(needle: Needle): Uint8Array | undefined {
    if (!mayContain(this.data[needle.isSpeech ? 0 : 1], needle.text)) return undefined;
    return (this.ofSort[Number(needle.isSpeech)] ??= new Uint8Array(
      this.heads.map((head) => Number(isSpeech(kindOf(head)) === needle.isSpeech)),
    ));
  }

  *read(isWanted: (at: number) => boolean): Generator<[number, string]> {
    const { path, rows } = this;
    let file: FileBytes | undefined;
    try {
      for (let at = 0, row = 0; row < rows.byteLength; at++, row += ROW) {
        if (!isWanted(at)) continue;
        const line = Buffer.allocUnsafe(rows.getUint32(row + AT.length, true));
        const start = rows.getUint32(row + AT.start, true) + rows.getUint16(row + AT.start + 4, true) * 2 ** 32;
        const read = (file ??= openContent(path)).read(line, 0, line.length, start);
        const entry = readerOf(path).entriesIn(line.subarray(0, read))[rows.getUint16(row + AT.nth, true)];
        if (entry) yield [at, entry.text];
      }
    } finally {
      file?.close();
    }
  }
}
