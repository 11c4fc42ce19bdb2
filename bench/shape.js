// node bench/shape.js PROFILE...: what the transcripts of each profile are made of, to check the generator against real ones.
import { readFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { transcriptsIn } from './files.js';

/** Percent of the bytes of 633 published sessions, of client versions 1.0.24 to 2.1.235. The generator aims at these. */
const PUBLISHED = {
  speech: 1.2,
  'lines with speech': 6,
  'tool results': 13,
  toolUseResult: 38,
  progress: 17,
  envelopes: 16,
  thinking: 6,
  'tool calls': 3.5,
  images: 2,
};
const KINDS = {
  text: 'speech',
  tool_result: 'tool results',
  thinking: 'thinking',
  tool_use: 'tool calls',
  image: 'images',
};
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 } };

const sizeOf = (value) => (value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value)));

function* recordsOf(bytes) {
  for (const line of bytes.toString().split('\n')) {
    try {
      yield { record: JSON.parse(line), length: Buffer.byteLength(line) };
    } catch {
      // Real transcripts have a few damaged lines.
    }
  }
}

/** Adds the record's bytes to `shares`, and returns what was said in it. */
function tally(shares, { type, message, toolUseResult, isMeta }, length) {
  if (type === 'progress') shares.progress += length;
  if (!message?.content || isMeta) return '';
  const blocks = Array.isArray(message.content) ? message.content : [{ type: 'text', text: message.content }];
  for (const block of blocks.filter((it) => it.type in KINDS)) shares[KINDS[block.type]] += sizeOf(block.text ?? block);
  shares.toolUseResult += sizeOf(toolUseResult);
  shares.envelopes += length - sizeOf(toolUseResult) - sizeOf(message.content);
  const said = blocks.map(({ text = '' }) => text).join('');
  if (said) shares['lines with speech'] += length;
  return said;
}

function spreadOf(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return [0.1, 0.5, 0.9, 0.99].map((share) => sorted[Math.floor(share * sorted.length)]).join(' / ');
}

function shapeOf(profile) {
  const shares = Object.fromEntries(Object.keys(PUBLISHED).map((kind) => [kind, 0]));
  const [sizes, lengths, trigrams] = [[], [], []];
  let packed = 0;
  for (const { path, size } of transcriptsIn(profile)) {
    const bytes = readFileSync(path);
    const seen = new Set();
    for (const { record, length } of recordsOf(bytes)) {
      const said = tally(shares, record, length).toLowerCase();
      for (let at = 3; at <= said.length; at++) seen.add(said.slice(at - 3, at));
      lengths.push(length);
    }
    sizes.push(size);
    trigrams.push(seen.size);
    packed += brotliCompressSync(bytes, BROTLI).length;
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return {
    ...Object.fromEntries(Object.entries(shares).map(([kind, bytes]) => [kind, +((100 * bytes) / total).toFixed(1)])),
    'Brotli 5, ratio': +(total / packed).toFixed(1),
    'lines per MB': Math.round((lengths.length * 1e6) / total),
    'session bytes': spreadOf(sizes),
    'line bytes': spreadOf(lengths),
    'trigrams said in a session': spreadOf(trigrams),
  };
}

const shapes = [{ ...PUBLISHED, 'Brotli 5, ratio': 8.1 }, ...process.argv.slice(2).map(shapeOf)];
console.log('Shares are percent of the bytes. Spreads are the 10th, 50th, 90th and 99th percentiles.\n');
console.log(`| | published | ${process.argv.slice(2).join(' | ')} |\n|${'---|'.repeat(shapes.length + 1)}`);
for (const key of Object.keys(shapes.at(-1)))
  console.log(`| ${key} | ${shapes.map((it) => it[key] ?? '').join(' | ')} |`);
