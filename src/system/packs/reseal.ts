// A pack with fewer entries in its index. Every reader goes by the index, so nothing has to be compressed again.
import { createHash } from 'node:crypto';
import { sumBy } from '../../model/collections.js';
import { bytesAt } from '../open-files.js';
import type { OpenPack } from './open-pack.js';
import { DamagedPack, type PackIndex, trailerFor } from './trailer.js';

const CHUNK = 1024 * 1024;

export interface Resealed {
  size: number;
  chunks: Iterable<Buffer>;
}

export function resealed(pack: OpenPack, contents: Pick<PackIndex, 'entries' | 'about'>): Resealed {
  const index = { ...contents, frames: pack.index.frames, sums: pack.index.sums };
  const streamBytes = sumBy(index.frames, (length) => length);
  function* chunks(): Generator<Buffer> {
    pack.verify();
    const written = createHash('sha256');
    for (let at = 0; at < streamBytes; at += CHUNK) {
      const length = Math.min(CHUNK, streamBytes - at);
      const chunk = pack.withFile((fd) => bytesAt(fd, at, length));
      if (chunk.length < length) throw new DamagedPack(pack.path);
      written.update(chunk);
      yield chunk;
    }
    yield trailerFor(index, written);
  }
  return {
    get size() {
      return streamBytes + trailerFor(index, createHash('sha256')).length;
    },
    chunks: chunks(),
  };
}
