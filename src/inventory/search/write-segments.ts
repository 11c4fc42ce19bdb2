// Makes segments of the vault's index. It runs on any thread.
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { readerOf } from '../../agents/index.js';
import { isTranscript, isTranscriptPath } from '../../agents/names.js';
import { attempt } from '../../model/errors.js';
import { pathInPack } from '../../model/paths.js';
import type { Entry } from '../../model/search.js';
import { writeCacheFile } from '../../system/cache-files.js';
import { PRIVATE_FILE } from '../../system/durable-files.js';
import { openPack } from '../../system/packs/open-pack.js';
import { fold } from './fold.js';
import { type Row, Segment, type Table, TEXTS, WORDS, zlib } from './segment.js';
import { tokenPatternFor } from './tokens.js';
import { headOf } from './transcript-index.js';

/** In characters. When a pack goes, its segment is made again, which takes a fifth of a second at this size. */
const FULL_SEGMENT = 3_000_000;
/** A pack with more text than this would take too much memory. It is searched as a plain transcript is. */
const MOST_TEXT = 8_000_000;

export interface SegmentJob {
  folder: string;
  /** `from` is a segment that has the pack's entries already. */
  packs: { key: string; path: string; from?: string }[];
}

type Transcripts = [name: string, entries: Entry[]][];

export function writeSegments({ folder, packs }: SegmentJob): void {
  let draft = new Draft();
  let source: Segment | undefined;
  for (const { key, path, from } of packs) {
    if (from !== undefined && source?.stem !== from) source = Segment.open(from);
    const known = from === undefined ? undefined : attempt(() => source && transcriptsIn(source, key));
    const transcripts = known ?? attempt(() => transcriptsOf(path)) ?? [['', []]];
    for (const [name, entries] of transcripts) draft.add(key, name, entries);
    if (draft.characters < FULL_SEGMENT) continue;
    draft.save(folder);
    draft = new Draft();
  }
  draft.save(folder);
}

function transcriptsIn(segment: Segment, key: string): Transcripts {
  return segment.places.flatMap((place): Transcripts =>
    place.row[0] === key ? [[place.row[1], segment.entriesAt(place)]] : [],
  );
}

/** Throws when the pack is damaged, or has too much text. */
function transcriptsOf(pack: string): Transcripts {
  let characters = 0;
  const files = openPack(pack).index.entries.filter(
    ({ kind, name }) => kind === 'file' && (isTranscriptPath(name) || isTranscript(name)),
  );
  return files.map(({ name, size }) => {
    const path = pathInPack(pack, name);
    const found: [number, Entry][] = [];
    readerOf(path).findEntries(path, size, (entry, [start]) => {
      if ((characters += entry.text.length) > MOST_TEXT) throw new RangeError(`${pack} has too much text`);
      found.push([start, entry]);
    });
    return [name, found.sort(([a], [b]) => a - b).map(([, entry]) => entry)];
  });
}

class Draft {
  characters = 0;
  private readonly rows: Row[] = [];
  private readonly heads: number[] = [];
  private readonly texts: Buffer[] = [];
  private readonly postings = new Map<string, number[]>();

  add(key: string, name: string, entries: readonly Entry[]): void {
    const zipped = zlib().gzipSync(JSON.stringify(entries.map(({ text }) => text)), { level: 4 });
    this.rows.push([key, name, entries.length, zipped.length]);
    this.texts.push(zipped);
    for (const entry of entries) {
      const at = this.heads.push(headOf(entry)) - 1;
      const folded = fold(entry.text);
      this.characters += folded.length;
      for (const token of folded.match(tokenPatternFor(folded)) ?? []) {
        const list = this.postings.get(token);
        if (!list) this.postings.set(token, [at]);
        else if (list.at(-1) !== at) list.push(at);
      }
    }
  }

  /** A segment counts once its words are there, so they come last. */
  save(folder: string): void {
    if (this.rows.length === 0) return;
    const stem = `${folder}/${randomBytes(8).toString('hex')}`;
    attempt(() => {
      writeFileSync(stem + TEXTS, Buffer.concat(this.texts), { mode: PRIVATE_FILE });
      writeCacheFile(stem + WORDS, this.words());
    });
  }

  private words(): Uint8Array[] {
    const [tokenStarts, postingStarts] = [[0], [0]];
    const postings: number[] = [];
    let tokenBytes = 0;
    for (const [token, entries] of this.postings) {
      entries.forEach((entry, at) => {
        let gap = entry - (entries[at - 1] ?? 0);
        for (; gap > 0x7f; gap >>= 7) postings.push(gap | 0x80);
        postings.push(gap);
      });
      tokenStarts.push((tokenBytes += 1 + Buffer.byteLength(token)));
      postingStarts.push(postings.length);
    }
    const table: Table = { rows: this.rows, tokens: this.postings.size, tokenBytes: tokenBytes + 1 };
    const json = JSON.stringify(table);
    // The numbers that follow have to start at a multiple of four.
    const padded = Buffer.from(json + ' '.repeat(-Buffer.byteLength(json) & 3));
    return [
      new Uint8Array(Uint32Array.of(padded.length).buffer),
      padded,
      new Uint8Array(new Uint32Array(tokenStarts.concat(postingStarts)).buffer),
      new Uint8Array(new Uint16Array(this.heads).buffer),
      Buffer.from(['', ...this.postings.keys(), ''].join('\n')),
      new Uint8Array(postings),
    ];
  }
}
