// A pack that is being read. It holds no descriptor, which would keep a deleted pack's space in use.
import { fstatSync, type Stats } from 'node:fs';
import { once } from '../../model/collections.js';
import { isWithin } from '../../model/paths.js';
import { withRegularFile } from '../open-files.js';
import type { PackEntry } from './entries.js';
import { checkSeal, type PackIndex, readIndex } from './trailer.js';

const MOST_REMEMBERED = 8;
const remembered = new Map<string, OpenPack>();

const versionOf = ({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string => [dev, ino, size, mtimeMs, ctimeMs].join();

export class OpenPack {
  /** The SHA-256 of the file. The first call reads all of it, and throws if it is damaged. */
  readonly verify = once(() => this.withFile((fd) => checkSeal(fd, this.stats.size, this.index.seal, this.path)));
  private readonly positions = once(() => new Map(this.index.entries.map(({ name }, at) => [name, at])));

  constructor(
    readonly path: string,
    readonly stats: Stats,
    readonly index: PackIndex,
  ) {}

  /** -1 for a name that it does not have. */
  positionOf(name: string): number {
    return this.positions().get(name) ?? -1;
  }

  entryNamed(name: string): PackEntry | undefined {
    return this.index.entries[this.positionOf(name)];
  }

  /** What is at or below `name`, in order. */
  entriesWithin(name: string): PackEntry[] {
    const entry = this.entryNamed(name);
    if (entry && entry.kind !== 'folder') return [entry];
    return entry ? this.index.entries.filter((it) => isWithin(it.name, name)) : [];
  }

  withFile<T>(use: (fd: number) => T): T {
    return withRegularFile(this.path, (fd) => {
      if (versionOf(fstatSync(fd)) !== versionOf(this.stats)) throw new Error(`${this.path} has changed`);
      return use(fd);
    });
  }
}

/** Reads only the index. Throws when that is damaged. */
export function openPack(path: string): OpenPack {
  return withRegularFile(path, (fd) => {
    const stats = fstatSync(fd);
    const known = remembered.get(path);
    if (known && versionOf(known.stats) === versionOf(stats)) return known;
    const pack = new OpenPack(path, stats, readIndex(fd, stats.size, path));
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(path, pack);
    return pack;
  });
}
