// A file is searched by pages, not by lines, so that no line is too long and no damage matters.
import { once } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { type FileBytes, withBytes } from '../../system/file-bytes.js';
import { cluePasses } from './kinds.js';

const PAGE = 4096;
/** Small enough for its string to be collected young. */
const CHUNK = 16 * PAGE;
/** Longer than any clue, and than what a credential has before its clue. */
const MARGIN = 2048;
/** Longer than any credential. */
const REACH = 12 * 1024;

/** A clue could hide behind the escape of a letter, a digit, or a sign that clues have. */
const NEEDLESS_ESCAPE = /\\u00(?:2[0d-fD-F]|3[\daAdD]|[46].|[57][\daAfF])/g;
const buffer = once(() => Buffer.allocUnsafeSlow(CHUNK + 2 * MARGIN));

export type Searchable = Pick<FileInfo, 'path' | 'size'>;

/** A page with the text around it, which may begin or end in the middle of a word. */
export interface Excerpt {
  text: string;
  isFirst: boolean;
  isLast: boolean;
}

/** Where the pages that have a clue start. Undefined when the file cannot be read. */
export function pagesWithClues({ path, size }: Searchable): number[] | undefined {
  return withFile(path, (file) => {
    const pages = new Set<number>();
    let encoding: Encoding | undefined;
    for (let chunk = 0; chunk < size; chunk += CHUNK) {
      const start = Math.max(0, chunk - MARGIN);
      const bytes = read(file, start, Math.min(size, chunk + CHUNK + MARGIN));
      encoding ??= encodingOf(bytes);
      const text = bytes.toString(encoding);
      const width = encoding === 'latin1' ? 1 : 2;
      for (const clues of [...cluePasses(), NEEDLESS_ESCAPE]) {
        clues.lastIndex = (chunk - start) / width;
        for (let clue = clues.exec(text); clue; clue = clues.exec(text)) {
          const page = Math.floor((start + clue.index * width) / PAGE) * PAGE;
          pages.add(page);
          clues.lastIndex = (page + PAGE - start) / width;
        }
      }
    }
    return [...pages];
  });
}

/** Undefined when the file cannot be read. */
export function excerptAt({ path, size }: Searchable, page: number): Excerpt | undefined {
  return withFile(path, (file) => {
    const encoding = encodingOf(read(file, 0, 2));
    const [start, end] = [Math.max(0, page - MARGIN), Math.min(size, page + PAGE + REACH)];
    const text = read(file, start, end).toString(encoding === 'latin1' ? 'utf8' : encoding);
    return { text: decode(text), isFirst: start === 0, isLast: end === size };
  });
}

function withFile<T>(path: string, use: (file: FileBytes) => T): T | undefined {
  return attempt(() => withBytes(path, use));
}

/** Clues are ASCII, so latin1 finds them in UTF-8 and in binary files alike. */
type Encoding = 'latin1' | 'utf16le';

function encodingOf(head: Buffer): Encoding {
  return head[0] === 0xff && head[1] === 0xfe ? 'utf16le' : 'latin1';
}

/** Valid until the next call. */
function read(file: FileBytes, start: number, end: number): Buffer {
  for (let filled = 0; filled < end - start;) {
    const amount = file.read(buffer(), filled, end - start - filled, start + filled);
    if (amount === 0) throw new Error('it has shrunk');
    filled += amount;
  }
  return buffer().subarray(0, end - start);
}

const ESCAPED: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '"': '"', '/': '/' };
const COLOUR = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]*[mK]`, 'g');

/** Undoes JSON's escapes at any depth, since a tool's result is often JSON itself, and drops a terminal's colours. */
export function decode(text: string): string {
  return text
    .replace(/\\+(?:u([0-9a-fA-F]{4})|([nrtbf"/]))?/g, (all, code?: string, letter?: string) =>
      code === undefined ? (ESCAPED[letter ?? ''] ?? all) : String.fromCharCode(parseInt(code, 16)),
    )
    .replace(COLOUR, '');
}
