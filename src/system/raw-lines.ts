import { readSync } from 'node:fs';

const LF = 0x0a;
const CHUNK = 256 * 1024;
const LONGEST_LINE = 64 * 1024 * 1024;

export const isWholeLine = (line: Buffer): boolean => line.at(-1) === LF;

/** The lines of an open file from `start` on, byte for byte and each with its LF. Only the last may lack one. */
export function* rawLinesOf(fd: number, start = 0): Generator<Buffer> {
  let pieces: Buffer[] = [];
  for (let position = start; ;) {
    const buffer = Buffer.allocUnsafe(CHUNK);
    const chunk = buffer.subarray(0, readSync(fd, buffer, 0, CHUNK, position));
    if (chunk.length === 0) break;
    position += chunk.length;
    let from = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, from)) {
      const piece = chunk.subarray(from, end + 1);
      yield pieces.length === 0 ? piece : Buffer.concat([...pieces, piece]);
      [pieces, from] = [[], end + 1];
    }
    if (from < chunk.length) pieces.push(chunk.subarray(from));
    if ((pieces.length - 1) * CHUNK > LONGEST_LINE) throw new Error('it has a line longer than 64 MiB');
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}
