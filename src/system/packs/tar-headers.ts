import { createRequire } from 'node:module';
import type { Header } from 'tar/header';
import type { Pax } from 'tar/pax';
import { once } from '../../model/collections.js';
import { type PackEntry, targetOf } from './entries.js';

export const TAR_BLOCK = 512;
const TAR_TYPES = { file: 'File', link: 'SymbolicLink', folder: 'Directory' } as const;

interface Tar {
  Header: typeof Header;
  Pax: typeof Pax;
}

/** Loaded on first use, since most runs write no pack. */
export const tar = once((): Tar => {
  const load = createRequire(import.meta.url);
  return { Header: (load('tar/header') as Tar).Header, Pax: (load('tar/pax') as Tar).Pax };
});

/** A plain header has the mtime in whole seconds. */
export function tarHeaderOf(entry: Omit<PackEntry, 'offset'>, withMilliseconds = false): Buffer {
  const { Header, Pax } = tar();
  const { name, kind, size, mode, mtimeMs, target, targetInHex } = entry;
  // The library writes only text. So a target that is not UTF-8 gets a stand-in of its length, which is overwritten.
  const standIn = targetInHex && '?'.repeat(targetOf(entry).length);
  const fields = {
    path: name,
    size: kind === 'file' ? size : 0,
    mtime: new Date(mtimeMs),
    linkpath: standIn ?? target,
  };
  const block = Buffer.alloc(TAR_BLOCK);
  const needsPax = new Header({ ...fields, mode, type: TAR_TYPES[kind] }).encode(block);
  if (!needsPax && !standIn && !withMilliseconds) return block;
  const extended = new Pax(fields).encode();
  if (standIn) targetOf(entry).copy(extended, extended.lastIndexOf(`=${standIn}\n`) + 1);
  return Buffer.concat([extended, block]);
}
