// A pack is a tar archive, compressed with Brotli, that ends in an index of itself. docs/safety.md has the format.
import { isRecord } from '../collections.js';

export const PACK_SUFFIX = '.tar.br';

/** For estimates. docs/performance.md has the measurement. */
export const TYPICAL_PACK_RATIO = 6;

export interface PackEntry {
  /** Its path in the archive. */
  name: string;
  kind: 'file' | 'link' | 'folder';
  size: number;
  mode: number;
  mtimeMs: number;
  /** Where a file's bytes start in the tar stream. */
  offset: number;
  /** What a link points to. */
  target?: string;
}

/** What a pack holds. Its note repeats this, so that a scan need not open the pack. */
export interface PackContents {
  /** The checksum at the pack's end. */
  seal: string;
  /** In the order of the archive. */
  entries: PackEntry[];
  /** What the pack's maker says about it. */
  about: unknown;
}

/** A file in a pack has a path as if the pack were a folder. */
export const pathInPack = (pack: string, name: string): string => `${pack}/${name}`;

/** Each way to read the path as a pack and a name in it. Only the disk tells a pack from a folder with such a name. */
export function splitsOf(path: string): { pack: string; name: string }[] {
  const splits = [];
  for (let at = path.indexOf(`${PACK_SUFFIX}/`); at >= 0; at = path.indexOf(`${PACK_SUFFIX}/`, at + 1)) {
    const end = at + PACK_SUFFIX.length;
    splits.push({ pack: path.slice(0, end), name: path.slice(end + 1) });
  }
  return splits;
}

/** Whether the name stays inside the folder that it is unpacked into. */
export function isContainedName(name: unknown): name is string {
  return typeof name === 'string' && name.split('/').every((part) => !['', '.', '..'].includes(part));
}

export function isEntryList(value: unknown): value is PackEntry[] {
  const isEntry = (entry: unknown): boolean =>
    isRecord(entry) &&
    isContainedName(entry.name) &&
    ['file', 'link', 'folder'].includes(entry.kind as string) &&
    [entry.size, entry.mode, entry.mtimeMs, entry.offset].every(Number.isFinite);
  return Array.isArray(value) && value.every(isEntry);
}
