// The scrub's round, on archives of any shape.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { nextInTurn, shareOf } from '../../src/inventory/vault/scrub.js';
import { DAY, uuidOf } from '../support/transcripts.js';

const MIB = 1024 * 1024;
const sizes = fc.array(fc.oneof({ weight: 30, arbitrary: fc.nat(4 * MIB) }, fc.nat(900 * MIB)), {
  maxLength: 600,
  size: 'max',
});
const bytesOf = (packs) => packs.reduce((sum, { file }) => sum + file.size, 0);

test('on a nightly or weekly schedule each pack of a growing archive is read every month, and no run reads much', () => {
  fc.assert(
    fc.property(sizes, fc.constantFrom(1, 7), (initial, step) => {
      const packs = [];
      const add = (size, day) => packs.push({ key: uuidOf(packs.length), file: { size }, readOn: day });
      for (const size of initial) add(size, 0);
      let record = { at: 0, cursor: '' };
      for (let day = step; day <= 100; day += step) {
        add(MIB, day);
        packs.sort((a, b) => (a.key < b.key ? -1 : 1));
        const { inTurn, cursor } = nextInTurn(packs, record, shareOf(packs, record, day * DAY));
        assert.ok(bytesOf(inTurn.slice(0, -1)) <= 8 * MIB + (bytesOf(packs) * step) / 20);
        assert.ok(packs.every(({ readOn }) => day - readOn <= 30));
        for (const pack of inTurn) pack.readOn = day;
        record = { at: day * DAY, cursor };
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.run();
