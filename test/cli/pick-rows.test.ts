import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseSelection } from '../../src/cli/pick-rows.js';
import { UserError } from '../../src/model/errors.js';

const RUNS = { seed: 3, numRuns: 5000 };
const picked = (answer, rows = 9) => parseSelection(answer, rows).map((at) => at + 1);

test('numbers, ranges and "all" pick rows, and an empty answer none', () => {
  assert.equal(picked('2'), [2]);
  assert.equal(picked('1,3,5-7'), [1, 3, 5, 6, 7]);
  assert.equal(picked(' 7, 2 - 3  2 '), [2, 3, 7]);
  assert.equal(picked('ALL', 3), [1, 2, 3]);
  assert.equal(picked(''), []);
});

test('an answer with any doubtful part picks nothing', () => {
  for (const answer of [
    '0',
    '10',
    '1,10',
    '3-1',
    '-1',
    '1-',
    '1-2-3',
    '1.5',
    '1e0',
    '0x1',
    '٣',
    'y',
    'all but 2',
    '1-99999999999',
  ]) {
    assert.throws(
      () => picked(answer),
      (error) => error instanceof UserError,
      answer,
    );
  }
});

test('any list of ranges picks exactly their rows', () => {
  const row = fc.integer({ min: 1, max: 30 });
  const ranges = fc.array(fc.tuple(row, row).map((ends) => ends.sort((a, b) => a - b)));
  const property = fc.property(
    ranges,
    fc.constantFrom(',', ', ', ' '),
    fc.constantFrom('-', ' - '),
    (parts, comma, dash) => {
      const answer = parts.map(([from, to]) => (from === to ? from : `${from}${dash}${to}`)).join(comma);
      const all = Array.from({ length: 30 }, (_, at) => at + 1);
      assert.equal(
        picked(answer, 30),
        all.filter((it) => parts.some(([from, to]) => from <= it && it <= to)),
      );
    },
  );
  fc.assert(property, RUNS);
});

test('any text is refused, or picks rows that exist, each once, between numbers that it names', () => {
  const likely = fc.string({ unit: fc.constantFrom(...'0123456789,,--  –.al\t') });
  const property = fc.property(
    fc.oneof(likely, fc.string({ unit: 'binary' })),
    fc.integer({ min: 1, max: 99 }),
    (answer, rows) => {
      let chosen;
      try {
        chosen = picked(answer, rows);
      } catch (error) {
        return error instanceof UserError;
      }
      const named = /^\s*all\s*$/i.test(answer) ? [1, rows] : (answer.match(/\d+/g) ?? []).map(Number);
      const [least, most] = [Math.max(1, Math.min(...named)), Math.min(rows, Math.max(...named))];
      return chosen.every((it, at) => it >= least && it <= most && it > (chosen[at - 1] ?? 0));
    },
  );
  fc.assert(property, RUNS);
});

test.run();
