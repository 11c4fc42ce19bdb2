// A pack is a tar archive, compressed with Brotli, that ends in an index of itself. docs/formats.md has the format.
import { isUtf8 } from 'node:buffer';
import { isRecord } from '../../model/collections.js';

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
  /** The same, where it is not UTF-8. */
  targetInHex?: string;
}

type LinkFields = Pick<PackEntry, 'target' | 'targetInHex'>;

export function linkFieldsFor(target: Buffer): LinkFields {
  return { target: target.toString(), targetInHex: isUtf8(target) ? undefined : target.toString('hex') };
}

export function targetOf({ target = '', targetInHex }: LinkFields): Buffer {
  return targetInHex === undefined ? Buffer.from(target) : Buffer.from(targetInHex, 'hex');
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
