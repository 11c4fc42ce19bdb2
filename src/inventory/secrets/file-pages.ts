// A file is searched by pages, not by lines, so that no line is too long and no damage matters.
import { once } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { FileBytes } from '../../system/file-bytes.js';
import { contentEnd, openContent } from '../../system/file-content.js';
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
  const file = attempt(() => openContent(path));
  if (!file) return undefined;
  const found = attempt(() => {
    const pages = new Set<number>();
    let encoding: Encoding | undefined;
    for (let chunk = 0; ; chunk += CHUNK) {
      const start = Math.max(0, chunk - MARGIN);
      const bytes = read(file, start, chunk + CHUNK + MARGIN, contentEnd(path, size));
      if (start + bytes.length <= chunk) return [...pages];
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
  });
  file.close();
  return found;
}

/** Ends with undefined when the file cannot be read. One pass, since a compressed file is read only forwards. */
export function* excerptsAt({ path, size }: Searchable, pages: readonly number[]): Generator<Excerpt | undefined> {
  if (pages.length === 0) return;
  let file: FileBytes | undefined;
  try {
    file = openContent(path);
    const encoding = encodingOf(read(file, 0, 2, contentEnd(path, size)));
    for (const page of pages.toSorted((a, b) => a - b)) {
      const [start, end] = [Math.max(0, page - MARGIN), page + PAGE + REACH];
      const bytes = read(file, start, end, contentEnd(path, size));
      const text = decode(bytes.toString(encoding === 'latin1' ? 'utf8' : encoding));
      yield { text, isFirst: start === 0, isLast: start + bytes.length < end };
    }
  } catch {
    yield undefined;
  } finally {
    file?.close();
  }
}

/** Clues are ASCII, so latin1 finds them in UTF-8 and in binary files alike. */
type Encoding = 'latin1' | 'utf16le';

function encodingOf(head: Buffer): Encoding {
  return head[0] === 0xff && head[1] === 0xfe ? 'utf16le' : 'latin1';
}

/** Valid until the next call. It stops at `size`, or, where that is not known, at the end of the file. */
function read(file: FileBytes, start: number, end: number, size: number): Buffer {
  const length = Math.min(end, size) - start;
  let filled = 0;
  while (filled < length) {
    const amount = file.read(buffer(), filled, length - filled, start + filled);
    if (amount === 0 && size === Infinity) break;
    if (amount === 0) throw new Error('it has shrunk');
    filled += amount;
  }
  return buffer().subarray(0, filled);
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
