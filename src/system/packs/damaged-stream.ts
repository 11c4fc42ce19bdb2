// The tar stream of a damaged pack, as far as it can be decoded. It needs neither the pack's index nor its note.
import { fstatSync } from 'node:fs';
import { attempt } from '../../model/errors.js';
import { bytesAt, withRegularFile } from '../open-files.js';
import { areIntact, soundLength } from './block-sums.js';
import { decompressor } from './brotli.js';
import { DamagedPack, readIndex } from './trailer.js';

const READ = 256 * 1024;
/** A decoder that meets damage drops the output of that call, so it is fed little at a time. */
const FEED = 256;

export class DamagedStream {
  position = 0;
  /** False when damage may lie in what it gives: the pack is altered, not cut short, and no sums tell where. */
  isCertain = true;
  private readonly chunks = this.decode();
  private chunk: Buffer = Buffer.alloc(0);

  constructor(readonly path: string) {}

  /** The next `length` bytes in pieces, or as many as there are. */
  *take(length: number): Generator<Buffer> {
    for (const end = this.position + length; this.position < end;) {
      if (this.chunk.length === 0) {
        const next = this.chunks.next();
        if (next.done) return;
        this.chunk = next.value;
      }
      const piece = this.chunk.subarray(0, end - this.position);
      this.chunk = this.chunk.subarray(piece.length);
      this.position += piece.length;
      yield piece;
    }
  }

  skipTo(position: number): void {
    for (const pieces = this.take(position - this.position); !pieces.next().done;);
  }

  private *decode(): Generator<Buffer> {
    const { length, isSummed } = withRegularFile(this.path, (fd) => this.measure(fd));
    const coder = decompressor();
    for (let at = 0; at < length; at += READ) {
      const bytes = withRegularFile(this.path, (fd) => bytesAt(fd, at, Math.min(READ, length - at)));
      for (let from = 0; from < bytes.length; from += FEED) {
        const output = attempt(() => coder.convert(bytes.subarray(from, from + FEED)));
        if (!output) {
          this.isCertain = isSummed;
          return;
        }
        yield* output;
      }
    }
    coder.close();
  }

  private measure(fd: number): { length: number; isSummed: boolean } {
    const { size } = fstatSync(fd);
    const index = unlessDamaged(() => readIndex(fd, size, this.path));
    if (index?.sums && areIntact(index.sums)) return { length: soundLength(fd, index.sums), isSummed: true };
    // Damage to the index or its sums lies after the stream. A whole index without sums tells nothing.
    this.isCertain = !index || index.sums !== undefined;
    // The last byte only ends the stream, so damage to it must not count against the rest.
    return { length: size - 1, isSummed: false };
  }
}

/** A disk that fails to answer is not taken for a lost index. */
function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DamagedPack) return undefined;
    throw error;
  }
}
