// The files that lie before the damage in a pack.
import { createHash } from 'node:crypto';
import type { Header } from 'tar/header';
import type { Pax } from 'tar/pax';
import { attempt } from '../../model/errors.js';
import type { PackRemains, SavedFile } from '../../model/files.js';
import { DamagedStream } from './damaged-stream.js';
import { isContainedName } from './entries.js';
import { tar, TAR_BLOCK } from './tar-headers.js';

type NameTest = (name: string) => boolean;

const LF = 0x0a;
/** No name is longer, so a larger extended header is damage. */
const LARGEST_HEADER = 64 * 1024;

/** A file that `isJsonLines` keeps its whole lines. Any other counts only if all of it is there. */
export function remainsOf(pack: string, isJsonLines: NameTest): PackRemains {
  const first = walk(new DamagedStream(pack), isJsonLines, () => true);
  // Whether the bytes can be trusted is known only at their end.
  return first.isCertain ? first : { ...walk(new DamagedStream(pack), isJsonLines, isJson), isCertain: false };
}

const isJson = (line: Buffer): boolean => attempt((): unknown => JSON.parse(line.toString())) !== undefined;

function walk(stream: DamagedStream, isJsonLines: NameTest, isSound: (line: Buffer) => boolean): PackRemains {
  const files: SavedFile[] = [];
  for (const { name, size } of filesIn(stream)) {
    const [offset, hash] = [stream.position, createHash('sha256')];
    const hasLines = isJsonLines(name);
    let saved = 0;
    for (const piece of hasLines ? linesIn(stream, size) : stream.take(size)) {
      if (hasLines && !isSound(piece)) break;
      hash.update(piece);
      saved += piece.length;
    }
    const isWhole = saved === size;
    if (isWhole || (hasLines && saved > 0))
      files.push({ name, offset, size: saved, digest: hash.digest('hex'), isWhole });
    if (!isWhole) break;
  }
  stream.skipTo(Infinity);
  return { files, isCertain: stream.isCertain };
}

/** Each with the stream at its first byte. */
function* filesIn(stream: DamagedStream): Generator<{ name: string; size: number }> {
  const read = (length: number): Buffer => Buffer.concat([...stream.take(length)]);
  for (let extended: Pax | undefined; ;) {
    const block = read(TAR_BLOCK);
    const header: Header | undefined = attempt(() => new (tar().Header)(block));
    if (!header?.cksumValid) return;
    const { type } = header;
    const [path, size = 0]: [string | undefined, number | undefined] = [
      extended?.path ?? header.path,
      extended?.size ?? header.size,
    ];
    const next = stream.position + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
    extended = type === 'ExtendedHeader' && size <= LARGEST_HEADER ? tar().Pax.parse(read(size).toString()) : undefined;
    if (type === 'File' && isContainedName(path)) yield { name: path, size };
    stream.skipTo(next);
  }
}

/** The last needs no line break, if the file is all there. */
function* linesIn(stream: DamagedStream, size: number): Generator<Buffer> {
  const end = stream.position + size;
  let start: Buffer[] = [];
  for (let piece of stream.take(size)) {
    for (let at; (at = piece.indexOf(LF) + 1) > 0; [start, piece] = [[], piece.subarray(at)])
      yield Buffer.concat([...start, piece.subarray(0, at)]);
    if (piece.length > 0) start.push(piece);
  }
  if (stream.position === end && start.length > 0) yield Buffer.concat(start);
}
