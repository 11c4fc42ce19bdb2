// Reads a file by its path, whether it lies in a folder or in a pack.
import { closeSync, readlinkSync, readSync } from 'node:fs';
import { openRegularFile } from './open-files.js';
import { targetOf } from './packs/entries.js';
import { placeInPack } from './packs/packed-files.js';
import { readPack } from './packs/read-pack.js';

export interface FileBytes {
  /** As `readSync`. In a pack, going back means decompressing from its start again. */
  read(buffer: Buffer, offset: number, length: number, position: number): number;
  close(): void;
}

export function openBytes(path: string): FileBytes {
  const { pack, name = '' } = placeInPack(path) ?? {};
  const entry = pack?.entryNamed(name);
  if (!pack || entry?.kind !== 'file') {
    const fd = openRegularFile(path);
    return {
      read: (buffer, offset, length, position) => readSync(fd, buffer, offset, length, position),
      close: () => closeSync(fd),
    };
  }
  return {
    read(buffer, offset, length, position) {
      const amount = Math.max(0, Math.min(length, entry.size - position));
      readPack(pack, buffer.subarray(offset, offset + amount), entry.offset + position);
      return amount;
    },
    close: () => undefined,
  };
}

export function withBytes<T>(path: string, use: (bytes: FileBytes) => T): T {
  const bytes = openBytes(path);
  try {
    return use(bytes);
  } finally {
    bytes.close();
  }
}

export function linkTargetOf(path: string): Buffer {
  const place = placeInPack(path);
  const entry = place?.pack.entryNamed(place.name);
  return entry ? targetOf(entry) : readlinkSync(path, 'buffer');
}
