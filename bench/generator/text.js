// Filler text, cut from the code and comments of three devDependencies. A short list of made-up words would
// flatter every filter and compressor.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const SOURCES = [
  ['eslint/lib', /\.js$/],
  ['@types/node', /\.d\.ts$/],
  ['typescript/lib', /^(typescript\.js|lib\.dom\.d\.ts)$/],
];

/** Escaped for JSON, with one character for each byte of UTF-8: joining such strings is what makes the generator quick. */
export const encoded = (text) => Buffer.from(JSON.stringify(text).slice(1, -1)).toString('latin1');

/** One long encoded text, which is cut only between two of its parts. */
class Pool {
  constructor(parts) {
    const pieces = parts.map(encoded);
    this.text = pieces.join('');
    this.starts = [0];
    for (const { length } of pieces) this.starts.push(this.starts.at(-1) + length);
  }

  /** The numbers of the first part and of the one after the last, for a piece of about `bytes`. */
  range(random, bytes) {
    const parts = this.starts.length - 1;
    const wanted = Math.min(parts, Math.ceil((bytes * parts) / this.text.length));
    const first = random.int(0, parts - wanted);
    return [first, first + wanted];
  }

  slice = ([first, end]) => this.text.slice(this.starts[first], this.starts[end]);
  cut = (random, bytes) => this.slice(this.range(random, bytes));
}

function sourceLines() {
  return SOURCES.flatMap(([folder, pattern]) =>
    readdirSync(`${MODULES}/${folder}`, { recursive: true })
      .filter((name) => pattern.test(name))
      .sort()
      .flatMap((name) => readFileSync(`${MODULES}/${folder}/${name}`, 'utf8').split(/\r?\n/)),
  ).filter((line) => line.length < 200);
}

export function loadText() {
  const lines = sourceLines();
  const comments = lines.map((line) => /^\s*(?:\*|\/\/) ([A-Za-z`].{30,})/.exec(line)?.[1]).filter(Boolean);
  const words = [...new Set(comments)].join(' ').split(' ');
  const code = lines.map((line, at) => (at % 900 === 0 ? `${line} // ✓\n` : `${line}\n`));
  const noise = createHash('shake256', { outputLength: 6e6 }).digest('base64');
  return {
    names: [...new Set(words.filter((word) => /^[a-z]{4,10}$/.test(word)))],
    prose: new Pool(words.map((word, at) => word + (at % 301 === 0 ? ' — ' : at % 37 === 0 ? '\n\n' : ' '))),
    code: new Pool(code),
    /** The same lines as `code`, as the Read tool shows them. */
    numbered: new Pool(code.map((line, at) => `${String((at % 900) + 1).padStart(6)}→${line}`)),
    base64(random, length) {
      const start = random.int(0, Math.max(0, noise.length - length));
      return noise.slice(start, start + length);
    },
  };
}
