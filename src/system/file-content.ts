// What a file says, as opposed to its bytes: for a `.jsonl.zst`, that is what it unpacks to.
import type * as Fzstd from 'fzstd';
import { type FileBytes, openBytes } from './file-bytes.js';
import { load } from './packages.js';

/** Small, since four bytes can stand for 128 KiB. */
const INPUT = 4096;
/** Readers overlap their reads by less than this. */
const KEPT_BEHIND = 128 * 1024;

export const isCompressed = (path: string): boolean => path.endsWith('.jsonl.zst');

/** Where the content of a file of that size ends. That of a compressed file shows only by reading it. */
export const contentEnd = (path: string, size: number): number => (isCompressed(path) ? Infinity : size);

export class DamagedStream extends Error {
  constructor() {
    super('it is cut short or damaged');
  }
}

/** In a compressed file, going back means unpacking from the start again, and reading into damage throws. */
export function openContent(path: string): FileBytes {
  const source = openBytes(path);
  if (!isCompressed(path)) return source;
  let stream = new Stream(source);
  return {
    read(buffer, offset, length, position) {
      if (position < stream.start) stream = new Stream(source);
      return stream.read(buffer.subarray(offset, offset + length), position);
    },
    close: () => source.close(),
  };
}

class Stream {
  /** The position of the first block that it still has. */
  start = 0;
  private end = 0;
  private readonly blocks: Uint8Array[] = [];
  private consumed = 0;
  private state: 'open' | 'ended' | 'damaged' = 'open';
  private readonly decoder: Fzstd.Decompress;

  constructor(private readonly source: FileBytes) {
    const { Decompress } = load('fzstd') as typeof Fzstd;
    this.decoder = new Decompress((block) => {
      this.blocks.push(block);
      this.end += block.length;
    });
  }

  /** What lies before damage is given first. */
  read(target: Buffer, position: number): number {
    while (this.end < position + target.length && this.state === 'open') {
      this.advance();
      for (
        let [first] = this.blocks;
        first && this.start + first.length < position - KEPT_BEHIND;
        [first] = this.blocks
      ) {
        this.start += first.length;
        this.blocks.shift();
      }
    }
    if (position >= this.end && this.state === 'damaged') throw new DamagedStream();
    let filled = 0;
    let at = this.start;
    for (const block of this.blocks) {
      const from = position + filled - at;
      const part = block.subarray(from, from + target.length - filled);
      target.set(part, filled);
      filled += part.length;
      at += block.length;
      if (filled === target.length) break;
    }
    return filled;
  }

  private advance(): void {
    // The decoder keeps what it is given.
    const input = Buffer.allocUnsafeSlow(INPUT);
    const length = this.source.read(input, 0, INPUT, this.consumed);
    this.consumed += length;
    try {
      this.decoder.push(input.subarray(0, length), length === 0);
      if (length === 0) this.state = this.consumed === 0 ? 'damaged' : 'ended';
    } catch {
      this.state = 'damaged';
    }
  }
}
