// What is read out of a pack, wherever it is damaged.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { remainsOf } from '../../src/system/packs/remains.js';
import { writePack } from '../../src/system/packs/write-pack.js';
import { linkTo, onBench } from './bench.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const linesOf = (amount) => Array.from({ length: amount }, (_, at) => `{"text":"${sha256(`${at}`)}"}\n`).join('');
const LONG = `side/${'long-'.repeat(30)}.txt`;
const FILES = { 'a.jsonl': linesOf(40), 'side/b.jsonl': `${linesOf(5)}{"half`, [LONG]: sha256('long'), 'side/z': '' };

function packOf(bench, files = FILES) {
  bench.put(
    Object.fromEntries(Object.entries({ ...files, 'side/link': linkTo('x') }).map(([name, it]) => [`p/${name}`, it])),
  );
  const sources = ['a.jsonl', 'side'].map((name) => ({ path: bench.path('p', name), name }));
  writePack(bench.path('v/pack'), sources, {});
  return fs.readFileSync(bench.path('v/pack'));
}

const remainsIn = (bench, bytes) => remainsOf(bench.write('v/damaged', bytes), (name) => name.endsWith('.jsonl'));
const flipped = (bytes, at) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.of(bytes[at] ^ (1 << (at % 8))), bytes.subarray(at + 1)]);
const placesIn = (bytes, step) => Array.from({ length: Math.ceil(bytes.length / step) }, (_, at) => at * step);

/** Returns how many bytes were saved. */
function assertStartOf(files, remains) {
  assert.equal(
    remains.files.map(({ name }) => name),
    Object.keys(files).slice(0, remains.files.length),
  );
  for (const { name, size, digest, isWhole } of remains.files) {
    assert.is(digest, sha256(files[name].slice(0, size)));
    assert.is(isWhole, size === files[name].length);
    assert.ok(isWhole || files[name][size - 1] === '\n');
  }
  return remains.files.reduce((sum, { size }) => sum + size, 0);
}

test(
  'wherever a pack is cut, a true start of it is saved, and no less for a later cut',
  onBench((bench) => {
    const bytes = packOf(bench);
    const saved = [...placesIn(bytes, 7), bytes.length - 1].map((at) =>
      assertStartOf(FILES, remainsIn(bench, bytes.subarray(0, at))),
    );
    assert.equal(
      saved,
      saved.toSorted((a, b) => a - b),
    );
    assert.equal([saved[0], saved.at(-1)], [0, Object.values(FILES).join('').length]);
    assert.ok(new Set(saved).size > 40);
  }),
);

test(
  'wherever a bit flips, no wrong byte is saved, and all but one block of what lies before it',
  onBench((bench) => {
    const bytes = packOf(bench);
    for (const at of [...placesIn(bytes, 7), bytes.length - 1]) {
      const saved = assertStartOf(FILES, remainsIn(bench, flipped(bytes, at)));
      const cut = assertStartOf(FILES, remainsIn(bench, bytes.subarray(0, Math.max(0, at - 128))));
      assert.ok(saved >= cut, `${saved} of ${cut} bytes, for a flip at ${at}`);
    }
  }),
);

test(
  'a pack of many frames is saved up to its damage',
  onBench((bench) => {
    const files = { 'a.jsonl': linesOf(40_000) };
    const bytes = packOf(bench, files);
    const share =
      assertStartOf(files, remainsIn(bench, flipped(bytes, Math.floor(bytes.length * 0.8)))) / files['a.jsonl'].length;
    assert.ok(0.78 < share && share < 0.81, `${share}`);
  }),
);

/** With the sums under another key, or with none as version 0.2 wrote it. The seal is left wrong. */
function withoutSums(bytes, key) {
  const start = bytes.length - 37 - bytes.readUInt32LE(bytes.length - 37);
  const { sums, ...index } = JSON.parse(brotliDecompressSync(bytes.subarray(start, -37)));
  const body = brotliCompressSync(JSON.stringify({ ...index, ...(key && { [key]: sums }) }));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(body.length);
  return Buffer.concat([bytes.subarray(0, start), body, length, bytes.subarray(-33)]);
}

test(
  'damage to the name of the sums costs nothing',
  onBench((bench) => {
    const remains = remainsIn(bench, withoutSums(packOf(bench), 'sMms'));
    assert.equal([remains.isCertain, assertStartOf(FILES, remains)], [true, Object.values(FILES).join('').length]);
  }),
);

test(
  'an altered pack without sums gives only lines that parse, and is never vouched for',
  onBench((bench) => {
    const bytes = withoutSums(packOf(bench));
    const sizes = placesIn(bytes.subarray(0, 1200), 7).map((at) => {
      const { files, isCertain } = remainsIn(bench, flipped(bytes, at));
      assert.is(isCertain, false);
      return files[0]?.size ?? 0;
    });
    const whole = FILES['a.jsonl'].length;
    assert.ok(sizes.filter((size) => 0 < size && size < whole).length > 10);
  }),
);

test.run();
