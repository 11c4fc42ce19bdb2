// A segment of the vault's index has the entries of some packs, in two files. `NAME.texts` has each transcript's texts as
// gzipped JSON. `NAME.words` has a table, and then these parts: where each token and its postings start, each entry's head,
// the tokens between line feeds, and for each token the entries that have it.
import { createRequire } from 'node:module';
import { memoize, once } from '../../model/collections.js';
import type { Entry } from '../../model/search.js';
import { readCacheFile } from '../../system/cache-files.js';
import { bytesAt, withRegularFile } from '../../system/open-files.js';
import { tokenPatternFor } from './tokens.js';
import { isSpeech, kindOf, type Needle, type TranscriptIndex } from './transcript-index.js';

export const WORDS = '.words';
export const TEXTS = '.texts';
export const zlib = once(() => createRequire(import.meta.url)('node:zlib') as typeof import('node:zlib'));

/** One transcript. A pack that cannot be indexed has one row without a name, so that no run tries again. */
export type Row = [pack: string, name: string, entries: number, textBytes: number];

export interface Table {
  rows: Row[];
  tokens: number;
  tokenBytes: number;
}

export interface Place {
  row: Row;
  firstEntry: number;
  textStart: number;
}

export class Segment {
  readonly places: Place[] = [];
  private readonly tokenStarts: Uint32Array;
  private readonly postingStarts: Uint32Array;
  private readonly heads: Uint16Array;
  private readonly tokens: Buffer;
  private readonly postings: Buffer;

  private constructor(
    readonly stem: string,
    bytes: Buffer,
  ) {
    let at = 4 + bytes.readUInt32LE();
    const { rows, tokens, tokenBytes } = JSON.parse(bytes.toString('utf8', 4, at)) as Table;
    let [firstEntry, textStart] = [0, 0];
    for (const row of rows) {
      this.places.push({ row, firstEntry, textStart });
      firstEntry += row[2];
      textStart += row[3];
    }
    const skip = (length: number): number => bytes.byteOffset + (at += length) - length;
    this.tokenStarts = new Uint32Array(bytes.buffer, skip(4 * (tokens + 1)), tokens + 1);
    this.postingStarts = new Uint32Array(bytes.buffer, skip(4 * (tokens + 1)), tokens + 1);
    this.heads = new Uint16Array(bytes.buffer, skip(2 * firstEntry), firstEntry);
    this.tokens = bytes.subarray(at, at + tokenBytes);
    this.postings = bytes.subarray(at + tokenBytes);
  }

  /** Undefined when it is missing or damaged. */
  static open(stem: string): Segment | undefined {
    const bytes = readCacheFile(stem + WORDS);
    return bytes && new Segment(stem, bytes);
  }

  /** Throws when the texts are damaged. */
  entriesAt({ row: [, , , textBytes], firstEntry, textStart }: Place): Entry[] {
    const zipped = withRegularFile(this.stem + TEXTS, (fd) => bytesAt(fd, textStart, textBytes));
    const texts = JSON.parse(zlib().gunzipSync(zipped).toString()) as string[];
    return texts.map((text, at) => ({ kind: kindOf(this.heads[firstEntry + at]), text }));
  }

  headsAt({ row, firstEntry }: Place): Uint16Array {
    return this.heads.subarray(firstEntry, firstEntry + row[2]);
  }

  entriesWith(needle: Needle, { row, firstEntry }: Place): ReturnType<TranscriptIndex['entriesWith']> {
    const flags = this.flagsFor(needle);
    for (let at = firstEntry, end = at + row[2]; at < end; at++) if (flags[at]) return flags.subarray(firstEntry, end);
    return undefined;
  }

  /** A 1 for each entry that has every token of the needle. */
  private readonly flagsFor = memoize((needle: Needle): Uint8Array => {
    const { heads } = this;
    const parts = partsOf(needle);
    const flags = new Uint8Array(heads.length);
    for (const [found, part] of parts.entries()) this.countIn(flags, part, found);
    for (let at = 0; at < flags.length; at++)
      flags[at] = Number(flags[at] === parts.length && isSpeech(kindOf(heads[at])) === needle.isSpeech);
    return flags;
  });

  /** Counts one up for each entry that has the part, and had all of the `found` parts before it. */
  private countIn(counts: Uint8Array, part: Buffer, found: number): void {
    const { tokens, tokenStarts, postingStarts, postings } = this;
    let token = 0;
    for (let hit = tokens.indexOf(part); hit >= 0; hit = tokens.indexOf(part, tokenStarts[++token])) {
      for (let step = 1 << 16; step > 0; step >>= 1)
        while ((tokenStarts[token + step] ?? Infinity) <= hit) token += step;
      let [entry, gap, shift] = [0, 0, 0];
      // Each posting is the gap to the entry before, seven bits to a byte.
      for (let at = postingStarts[token] ?? 0, end = postingStarts[token + 1] ?? 0; at < end; at++) {
        const byte = postings[at] ?? 0;
        gap |= (byte & 0x7f) << shift;
        shift += 7;
        if (byte & 0x80) continue;
        entry += gap;
        gap = shift = 0;
        if (counts[entry] === found) counts[entry] = found + 1;
      }
    }
  }
}

const MOST_PARTS = 32;

/** Each token of the needle, with a line feed on each side where a token of the text has to end too. */
const partsOf = memoize(({ text, startsWord }: Needle): Buffer[] =>
  [...text.matchAll(tokenPatternFor(text))].slice(0, MOST_PARTS).map(({ 0: token, index }) => {
    const [isFirst, isLast] = [index === 0 && !startsWord, index + token.length === text.length];
    return Buffer.from((isFirst ? '' : '\n') + token + (isLast ? '' : '\n'));
  }),
);
