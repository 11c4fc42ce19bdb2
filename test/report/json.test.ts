import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { jsonPieces } from '../../src/report/json-pieces.js';

test('JSON in pieces is the same text, and no piece is long', () => {
  for (const length of [0, 500, 501, 1000, 1700]) {
    const rows = Array.from({ length }, (_, at) => ({ at, paths: ['a\nb'], absent: undefined }));
    for (const value of [rows, { absent: undefined, rows, summary: { empty: [] }, again: rows }]) {
      const pieces = [...jsonPieces(value)];
      assert.is(pieces.join(''), JSON.stringify(value, null, 2));
      assert.ok(pieces.every((piece) => piece.length < 100_000));
    }
  }
});

test.run();
