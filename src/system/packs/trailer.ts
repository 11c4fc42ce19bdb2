// The end of a pack: its index, the index's length, and the SHA-256 of all before it. Brotli has no checksum of its own.
import { createHash, type Hash } from 'node:crypto';
import { readSync } from 'node:fs';
import { attempt, EXIT, UserError } from '../../model/errors.js';
import { PACK_FORMAT, parseRecord, refuseNewerFormat } from '../../model/stored/records.js';
import { bytesAt } from '../open-files.js';
import type { BlockSums } from './block-sums.js';
import { END_OF_STREAM, metadataHeader, zlib } from './brotli.js';
import { isEntryList, type PackContents } from './entries.js';

const LENGTH_BYTES = 4;
const SEAL_BYTES = 32;
const UNSEALED_BYTES = SEAL_BYTES + END_OF_STREAM.length;
const LARGEST_INDEX = 2 ** 24;
const CHUNK = 256 * 1024;

export interface PackIndex extends PackContents {
  /** The compressed length of each frame. */
  frames: number[];
  /** Version 0.2 wrote none. */
  sums?: BlockSums;
}

export class DamagedPack extends UserError {
  constructor(path: string) {
    super(`${path} is damaged`, EXIT.failed);
  }
}

/** `written` has taken in every byte of the pack so far. */
export function trailerFor(index: Omit<PackIndex, 'seal'>, written: Hash): Buffer {
  const { brotliCompressSync, constants } = zlib();
  const text = JSON.stringify({ format: PACK_FORMAT, ...index });
  const body = brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(body.length);
  const sealed = Buffer.concat([metadataHeader(body.length + LENGTH_BYTES + SEAL_BYTES), body, length]);
  return Buffer.concat([sealed, written.update(sealed).digest(), END_OF_STREAM]);
}

export function readIndex(fd: number, size: number, path: string): PackIndex {
  const lengthAt = size - UNSEALED_BYTES - LENGTH_BYTES;
  const end = lengthAt > 0 ? bytesAt(fd, lengthAt, size - lengthAt) : undefined;
  if (end?.at(-1) !== END_OF_STREAM[0] || !end) throw new DamagedPack(path);
  const length = end.readUInt32LE();
  if (length > Math.min(lengthAt, LARGEST_INDEX)) throw new DamagedPack(path);
  const body = bytesAt(fd, lengthAt - length, length);
  const text = attempt(() =>
    zlib()
      .brotliDecompressSync(body, { maxOutputLength: 16 * LARGEST_INDEX })
      .toString(),
  );
  const index = parseRecord(text ?? '') ?? {};
  const seal = end.toString('hex', LENGTH_BYTES, LENGTH_BYTES + SEAL_BYTES);
  // Damage can look like a newer format, which stops every command.
  if (index.format !== PACK_FORMAT) checkSeal(fd, size, seal, path);
  refuseNewerFormat(index, path);
  const { entries, frames, about } = index;
  // By its place after those and the format, since damage may have garbled its name.
  const sums = Object.values(index)[4];
  if (!isEntryList(entries) || !Array.isArray(frames)) throw new DamagedPack(path);
  return { seal, entries, about, frames: frames as number[], sums: sums as BlockSums | undefined };
}

/** Reads the whole pack, and throws unless it fits its seal. Returns the SHA-256 of the file. */
export function checkSeal(fd: number, size: number, seal: string, path: string): string {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(CHUNK);
  const sealedBytes = size - UNSEALED_BYTES;
  for (let at = 0; at < sealedBytes;) {
    const read = readSync(fd, chunk, 0, Math.min(CHUNK, sealedBytes - at), at);
    if (read === 0) throw new DamagedPack(path);
    hash.update(chunk.subarray(0, read));
    at += read;
  }
  if (hash.copy().digest('hex') !== seal) throw new DamagedPack(path);
  return hash.update(bytesAt(fd, sealedBytes, UNSEALED_BYTES)).digest('hex');
}
