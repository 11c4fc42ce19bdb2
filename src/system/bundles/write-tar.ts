// Streams files into a gzipped tar archive. Each block is a gzip member of its own, so several are compressed at once.
import { promisify } from 'node:util';
import { zlib } from '../packs/brotli.js';
import { TAR_BLOCK, tarHeaderOf } from '../packs/tar-headers.js';

const BLOCK = 1024 * 1024;
const MOST_IN_FLIGHT = 4;
/** Higher levels take twice the time for a tenth of the bytes. */
const LEVEL = 2;

export interface TarFile {
  name: string;
  size: number;
  mode: number;
  mtimeMs: number;
  /** Exactly `size` bytes. A chunk is not changed afterwards. */
  chunks: Iterable<Buffer>;
  isCompressed?: boolean;
}

interface Block {
  bytes: Buffer;
  isCompressed: boolean;
}

export async function* gzippedTar(files: Iterable<TarFile>): AsyncGenerator<Buffer> {
  const gzip = promisify(zlib().gzip);
  const inFlight: Promise<Buffer>[] = [];
  for (const { bytes, isCompressed } of blocksOf(files)) {
    inFlight.push(gzip(bytes, { level: isCompressed ? 0 : LEVEL, chunkSize: isCompressed ? BLOCK : BLOCK / 4 }));
    const oldest = inFlight.length >= MOST_IN_FLIGHT ? inFlight.shift() : undefined;
    if (oldest) yield await oldest;
  }
  for (const member of inFlight) yield await member;
}

function* blocksOf(files: Iterable<TarFile>): Generator<Block> {
  let [parts, filled, isCompressed] = [[] as Buffer[], 0, false];
  const take = (): Block => {
    const block = { bytes: Buffer.concat(parts), isCompressed };
    [parts, filled] = [[], 0];
    return block;
  };
  for (const file of files) {
    if (filled > 0 && (file.isCompressed ?? false) !== isCompressed) yield take();
    isCompressed = file.isCompressed ?? false;
    for (const chunk of withHeader(file)) {
      parts.push(chunk);
      filled += chunk.length;
      if (filled >= BLOCK) yield take();
    }
  }
  parts.push(Buffer.alloc(2 * TAR_BLOCK));
  yield take();
}

function* withHeader({ chunks, ...file }: TarFile): Generator<Buffer> {
  // The client continues the session with the newest mtime, and a fork can follow its parent within a second.
  yield tarHeaderOf({ ...file, kind: 'file' }, true);
  yield* chunks;
  yield Buffer.alloc((TAR_BLOCK - (file.size % TAR_BLOCK)) % TAR_BLOCK);
}
