// Streams the regular files out of a gzipped tar archive that nobody vouches for.
import { createRequire } from 'node:module';
import { pipeline, type Readable } from 'node:stream';
import type { Parser as TarParser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { errorCode, errorMessage } from '../../model/errors.js';
import { zlib } from '../packs/brotli.js';
import { isContainedName } from '../packs/entries.js';

/** Transcripts shrink 3 to 20 times, and zeros about 230 times at the level that we write. */
const MOST_UNPACKED = { free: 64 * 1024 * 1024, times: 400 };
const LONGEST_NAME = 2048;
const CHUNK = 256 * 1024;

export interface TarEntry {
  name: string;
  size: number;
  mode: number;
  mtimeMs: number;
}

/** Its message goes on from the archive's name, as in "is cut short". */
export class BadArchive extends Error {}

/** Each entry is followed by its bytes. Folders are passed over, and any other kind of entry is refused. */
export async function* readGzippedTar(input: Readable): AsyncGenerator<TarEntry | Buffer> {
  const found: (TarEntry | Buffer)[] = [];
  const parser = parserInto(found);
  const gunzip = zlib().createGunzip({ chunkSize: CHUNK });
  // An error of the input destroys `gunzip`, and is thrown from the loop.
  pipeline(input, gunzip, () => undefined);
  let unpacked = 0;
  try {
    for await (const chunk of gunzip as AsyncIterable<Buffer>) {
      // The parser would unpack a second layer by itself, out of reach of the limit.
      if (unpacked === 0 && !/^[\w.]/.test(chunk.toString('latin1', 0, 1))) throw new BadArchive('is no bundle');
      unpacked += chunk.length;
      if (unpacked > MOST_UNPACKED.free + MOST_UNPACKED.times * gunzip.bytesWritten)
        throw new BadArchive(`unpacks to more than ${MOST_UNPACKED.times} times its size`);
      parser.write(chunk);
      yield* found.splice(0);
    }
  } catch (error) {
    const code = errorCode(error) ?? '';
    if (code === 'Z_BUF_ERROR') throw new BadArchive('is cut short');
    if (/^(?:Z|TAR)_/.test(code)) throw new BadArchive(`is damaged, or no bundle (${errorMessage(error)})`);
    throw error;
  }
}

function parserInto(found: (TarEntry | Buffer)[]): TarParser {
  const { Parser } = createRequire(import.meta.url)('tar/parse') as { Parser: typeof TarParser };
  const refuse = ({ path, type }: ReadEntry): never => {
    throw new BadArchive(`has an entry that is no regular file: ${path.slice(0, LONGEST_NAME)} (${type})`);
  };
  // Without a listener for errors, `write` throws them.
  const parser = new Parser({ strict: true });
  parser.on('ignoredEntry', refuse);
  parser.on('entry', (entry: ReadEntry) => {
    const { path: name, type, size, mode = 0, mtime } = entry;
    if (type === 'Directory') entry.resume();
    else if (type !== 'File') refuse(entry);
    else if (!isContainedName(name) || name.length > LONGEST_NAME || name.includes('\0'))
      throw new BadArchive(`has a path that leads out of it: ${name.slice(0, LONGEST_NAME)}`);
    else if (!Number.isSafeInteger(size) || size < 0) throw new BadArchive(`is damaged at ${name}`);
    else {
      found.push({ name, size, mode, mtimeMs: Math.max(0, mtime?.getTime() || 0) });
      entry.on('data', (chunk) => found.push(chunk));
    }
  });
  return parser;
}
