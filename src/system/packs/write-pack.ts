// Streams trees into a new pack.
import { createHash } from 'node:crypto';
import { fsyncSync, lstatSync, openSync, readlinkSync, readSync, writeFileSync } from 'node:fs';
import { compareText, once, sumBy } from '../../model/collections.js';
import { PRIVATE_FILE } from '../durable-files.js';
import { modeForCopyOf } from '../file-modes.js';
import { using, withRegularFile } from '../open-files.js';
import { treeAt } from '../trees.js';
import { BlockSummer } from './block-sums.js';
import { type Coder, compressor, FRAME } from './brotli.js';
import { linkFieldsFor, type PackEntry } from './entries.js';
import { TAR_BLOCK, tarHeaderOf } from './tar-headers.js';
import { trailerFor } from './trailer.js';

const frameBuffer = once(() => Buffer.allocUnsafeSlow(FRAME));

/** A file or a folder, and its name in the pack. */
export interface PackSource {
  path: string;
  name: string;
}

type Member = Omit<PackEntry, 'offset'> & { path: string };

/** The pack is on the disk when this returns. FIFOs and sockets hold no bytes, and are left out. */
export function writePack(
  path: string,
  sources: readonly PackSource[],
  about: unknown,
  onBytes?: (bytes: number) => void,
): void {
  const members = sources.flatMap(membersOf);
  using(openSync(path, 'wx', PRIVATE_FILE), (fd) => {
    const size = sumBy(members, (member) => member.size);
    const [coder, summer] = [compressor(size), new BlockSummer(size)];
    try {
      const stream = new FrameWriter(fd, coder, summer, onBytes);
      const entries = members.map((member) => addMember(stream, member));
      stream.add(Buffer.alloc(2 * TAR_BLOCK));
      stream.flush();
      writeFileSync(fd, trailerFor({ entries, about, frames: stream.frames, sums: summer.end() }, stream.written));
      fsyncSync(fd);
    } finally {
      coder.close();
    }
  });
}

function membersOf(source: PackSource): Member[] {
  const tree = treeAt(source.path);
  if (!tree || tree.problem !== undefined) throw new Error(tree?.problem ?? `${source.path} is gone`);
  const files = tree.files.flatMap(({ path, kind }) => (kind === 'other' ? [] : path));
  return [...tree.folders, ...files].sort(compareText).map((path): Member => {
    const stats = lstatSync(path);
    const kind = stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : 'file';
    return {
      path,
      name: source.name + path.slice(source.path.length),
      kind,
      size: kind === 'folder' ? 0 : stats.size,
      mode: modeForCopyOf(path, stats),
      mtimeMs: stats.mtimeMs,
      ...(kind === 'link' && linkFieldsFor(readlinkSync(path, 'buffer'))),
    };
  });
}

function addMember(stream: FrameWriter, { path, ...entry }: Member): PackEntry {
  stream.add(tarHeaderOf(entry));
  const offset = stream.position;
  if (entry.kind === 'file') {
    stream.addFile(path, entry.size);
    stream.add(Buffer.alloc((TAR_BLOCK - (entry.size % TAR_BLOCK)) % TAR_BLOCK));
  }
  return { ...entry, offset };
}

class FrameWriter {
  readonly frames: number[] = [];
  readonly written = createHash('sha256');
  private readonly frame = frameBuffer();
  private filled = 0;

  constructor(
    private readonly fd: number,
    private readonly coder: Coder,
    private readonly summer: BlockSummer,
    private readonly onBytes?: (bytes: number) => void,
  ) {}

  get position(): number {
    return this.frames.length * FRAME + this.filled;
  }

  add(bytes: Buffer): void {
    for (let at = 0; at < bytes.length;) at += this.advance(bytes.copy(this.frame, this.filled, at));
  }

  addFile(path: string, size: number): void {
    withRegularFile(path, (input) => {
      for (let at = 0; at < size;) {
        const read = readSync(input, this.frame, this.filled, Math.min(FRAME - this.filled, size - at), at);
        if (read === 0) throw new Error(`${path} became shorter`);
        at += this.advance(read);
        this.onBytes?.(read);
      }
    });
  }

  flush(): void {
    if (this.filled === 0) return;
    const compressed = Buffer.concat(this.coder.convert(this.frame.subarray(0, this.filled)));
    writeFileSync(this.fd, compressed);
    this.written.update(compressed);
    this.summer.add(compressed);
    this.frames.push(compressed.length);
    this.filled = 0;
  }

  private advance(bytes: number): number {
    this.filled += bytes;
    if (this.filled === FRAME) this.flush();
    return bytes;
  }
}
