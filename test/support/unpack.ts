// Opens a pack without the product: Node's Brotli, and the few fields of a tar header that matter.
import { createHash } from 'node:crypto';
import { brotliDecompressSync } from 'node:zlib';

const BLOCK = 512;

/** The files and links of a pack, as `{ name, text, mode, mtimeMs }`. Undefined for anything but a whole pack. */
export function filesInPack(bytes) {
  if (!createHash('sha256').update(bytes.subarray(0, -33)).digest().equals(bytes.subarray(-33, -1))) return undefined;
  let tar;
  try {
    tar = brotliDecompressSync(bytes);
  } catch {
    return undefined;
  }
  if (tar.toString('latin1', 257, 262) !== 'ustar') return undefined;
  const files = [];
  for (let at = 0, extended = ''; tar[at] !== 0;) {
    const field = (start, length) => tar.toString('utf8', at + start, at + start + length).split('\0')[0];
    const number = (start, length) => parseInt(field(start, length), 8);
    const longer = (key) => new RegExp(`^\\d+ ${key}=(.*)$`, 'm').exec(extended)?.[1];
    const [type, size] = [field(156, 1), number(124, 12)];
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    const name = longer('path') ?? [field(345, 155), field(0, 100)].filter(Boolean).join('/');
    const text = type === '2' ? `link to ${longer('linkpath') ?? field(157, 100)}\n` : body.toString('latin1');
    if (type === '0' || type === '2') files.push({ name, text, mode: number(100, 8), mtimeMs: number(136, 12) * 1000 });
    extended = type === 'x' ? body.toString() : '';
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
