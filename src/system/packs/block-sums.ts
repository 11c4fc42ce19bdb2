// The seal says that a pack is damaged, and these say where: Brotli decodes much damage without a complaint.
import { createHash } from 'node:crypto';
import { bytesAt } from '../open-files.js';

/** A short checksum for each `block` bytes of the compressed stream, in hex. The last block may be shorter. */
export interface BlockSums {
  block: number;
  /** Of the stream. */
  length: number;
  sums: string;
  /** Of the other keys, since the damage may be in them. */
  check: string;
}

const DIGITS = 8;
const SMALLEST_BLOCK = 128;
/** A transcript packs to an eighth, so it gets about 64 sums. */
const BLOCKS_PER_UNPACKED_SIZE = 512;

const sumOf = (bytes: Buffer | string): string => createHash('sha1').update(bytes).digest('hex').slice(0, DIGITS);

const checkOf = ({ block, length, sums }: Omit<BlockSums, 'check'>): string => sumOf([block, length, sums].join());

export function areIntact(sums: BlockSums): boolean {
  return sums.check === checkOf(sums) && sums.block >= SMALLEST_BLOCK;
}

export class BlockSummer {
  private readonly block: number;
  private length = 0;
  private sums = '';
  private rest = Buffer.alloc(0);

  constructor(unpackedSize: number) {
    this.block = Math.max(SMALLEST_BLOCK, Math.ceil(unpackedSize / BLOCKS_PER_UNPACKED_SIZE));
  }

  add(bytes: Buffer): void {
    this.length += bytes.length;
    for (this.rest = Buffer.concat([this.rest, bytes]); this.rest.length >= this.block;) {
      this.sums += sumOf(this.rest.subarray(0, this.block));
      this.rest = this.rest.subarray(this.block);
    }
  }

  end(): BlockSums {
    const fields = { block: this.block, length: this.length, sums: this.sums + sumOf(this.rest) };
    return { ...fields, check: checkOf(fields) };
  }
}

/** How many of the stream's bytes come before the first block that does not fit its sum. */
export function soundLength(fd: number, { block, length, sums }: BlockSums): number {
  for (let at = 0; at < length; at += block) {
    if (!sums.startsWith(sumOf(bytesAt(fd, at, Math.min(block, length - at))), (at / block) * DIGITS)) return at;
  }
  return length;
}
