// Reads a pack's tar stream at any position. A stream only runs forwards, so a few are kept where they stopped.
import { bytesAt } from '../open-files.js';
import { type Coder, decompressor, FRAME } from './brotli.js';
import type { OpenPack } from './open-pack.js';
import { DamagedPack } from './trailer.js';

/** Each has a window of up to 16 MiB. */
const MOST_CURSORS = 3;
/** Readers overlap their reads, so the last two frames are kept. */
const FRAMES_HELD = 2;
/** The files of a pack with many may be read in any order, and each step back would mean decoding from the start. */
const WITH_MANY_FILES = { least: 64, framesHeld: 64 };
/** The most recently used comes last. */
const cursors: Cursor[] = [];

class Cursor {
  private readonly coder: Coder = decompressor();
  private compressedBytes = 0;
  private frames = 0;
  private end = 0;
  /** A ring of the last frames. */
  readonly held: Buffer;

  constructor(
    readonly pack: OpenPack,
    spare: Buffer | undefined,
  ) {
    const { entries, frames } = pack.index;
    const many = entries.length >= WITH_MANY_FILES.least ? Math.min(frames.length, WITH_MANY_FILES.framesHeld) : 0;
    const size = Math.max(FRAMES_HELD, many) * FRAME;
    this.held = spare?.length === size ? spare : Buffer.allocUnsafeSlow(size);
  }

  /** The first position that it can still give. */
  get start(): number {
    return Math.max(0, this.frames * FRAME - this.held.length);
  }

  get isAtEnd(): boolean {
    return this.frames === this.pack.index.frames.length;
  }

  read(target: Buffer, position: number): void {
    for (let at = position; at < position + target.length;) {
      while (at >= this.end) this.decodeFrame();
      const from = at % this.held.length;
      at += this.held.copy(target, at - position, from, from + Math.min(this.end - at, FRAME - (at % FRAME)));
    }
  }

  close(): void {
    this.coder.close();
  }

  private decodeFrame(): void {
    const { pack } = this;
    const length = pack.index.frames[this.frames];
    if (length === undefined) throw new DamagedPack(pack.path);
    for (const chunk of this.coder.convert(pack.withFile((fd) => bytesAt(fd, this.compressedBytes, length))))
      this.end += chunk.copy(this.held, this.end % this.held.length);
    this.compressedBytes += length;
    this.frames++;
    if (this.isAtEnd) this.close();
    else if (this.end !== this.frames * FRAME) throw new DamagedPack(pack.path);
  }
}

/** Fills `target`. No byte comes from a pack before all of it has been checked against its seal. */
export function readPack(pack: OpenPack, target: Buffer, position: number): void {
  pack.verify();
  const usable = cursors.filter((cursor) => cursor.pack === pack && cursor.start <= position);
  const nearest = usable.sort((a, b) => b.start - a.start)[0];
  if (nearest) cursors.splice(cursors.indexOf(nearest), 1);
  const evicted = cursors.length >= MOST_CURSORS ? cursors.shift() : undefined;
  evicted?.close();
  // It is out of the list while it reads, so one that fails is not used again.
  const cursor = nearest ?? new Cursor(pack, evicted?.held);
  cursor.read(target, position);
  cursors.push(cursor);
}
