// Brotli, a frame at a time. Node 20 streams only asynchronously, so this goes through minizlib.
import type * as Zlib from 'node:zlib';
import type * as Minizlib from 'minizlib';
import { load } from '../packages.js';

/** The stream is flushed after this many bytes, which bounds what a reader gets from one call. */
export const FRAME = 1024 * 1024;
const QUALITY = 4;
const WINDOW_BITS = { least: 18, most: 23 };
const OUTPUT_CHUNK = 64 * 1024;
const LARGEST_SIZE_HINT = 2 ** 30;

export const zlib = (): typeof Zlib => load('node:zlib') as typeof Zlib;
const minizlib = (): typeof Minizlib => load('minizlib') as typeof Minizlib;

export interface Coder {
  /** All the output for one frame of input. */
  convert(frame: Buffer): Buffer[];
  close(): void;
}

export function compressor(size: number): Coder {
  const { constants } = zlib();
  // A window larger than the input gains nothing, and its memory sets off the garbage collector.
  const bits = Math.ceil(Math.log2(size + 1));
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: QUALITY,
    [constants.BROTLI_PARAM_LGWIN]: Math.min(WINDOW_BITS.most, Math.max(WINDOW_BITS.least, bits)),
    [constants.BROTLI_PARAM_SIZE_HINT]: Math.min(size, LARGEST_SIZE_HINT),
  };
  const options = { params, chunkSize: OUTPUT_CHUNK, flush: constants.BROTLI_OPERATION_FLUSH };
  return coderOf(new (minizlib().BrotliCompress)(options));
}

export function decompressor(): Coder {
  const options = { chunkSize: OUTPUT_CHUNK, flush: zlib().constants.BROTLI_OPERATION_PROCESS };
  return coderOf(new (minizlib().BrotliDecompress)(options));
}

function coderOf(stream: Minizlib.BrotliCompress | Minizlib.BrotliDecompress): Coder {
  const output: Buffer[] = [];
  const errors: unknown[] = [];
  stream.on('data', (chunk) => output.push(chunk)).on('error', (error) => errors.push(error));
  return {
    convert(frame) {
      stream.write(frame);
      if (errors.length > 0) throw errors[0];
      return output.splice(0);
    },
    close: () => stream.close(),
  };
}

/** The header of a meta-block of metadata, which every decoder skips (RFC 7932, section 9.2). */
export function metadataHeader(length: number): Buffer {
  const lengthBytes = [1, 2, 3].find((bytes) => length <= 256 ** bytes);
  if (lengthBytes === undefined) throw new Error('there are too many files for one pack');
  const header = Buffer.alloc(lengthBytes + 1);
  header.writeUIntLE(0b0110 + lengthBytes * 2 ** 4 + (length - 1) * 2 ** 6, 0, header.length);
  return header;
}

/** The empty last meta-block. */
export const END_OF_STREAM = Buffer.of(0b11);
