import { chunked, isRecord } from '../model/collections.js';
import { toJson } from './style.js';

const ROWS_IN_A_PIECE = 500;

/** The text of `toJson(value, 2)`, in pieces, so that a report on a large store is never held whole. */
export function* jsonPieces(value: unknown, indent = ''): Generator<string> {
  const textOf = (part: unknown): string => toJson(part, 2).replaceAll('\n', `\n${indent}`);
  const isLong = (part: unknown): part is unknown[] => Array.isArray(part) && part.length > ROWS_IN_A_PIECE;
  if (isLong(value)) {
    for (const [at, rows] of chunked(value, ROWS_IN_A_PIECE).entries())
      yield (at === 0 ? '[' : ',') + textOf(rows).slice(1, -`\n${indent}]`.length);
    yield `\n${indent}]`;
  } else if (isRecord(value) && Object.values(value).some(isLong)) {
    const fields = Object.entries(value).filter(([, part]) => part !== undefined);
    for (const [at, [key, part]] of fields.entries()) {
      yield `${at === 0 ? '{' : ','}\n${indent}  ${toJson(key)}: `;
      yield* jsonPieces(part, `${indent}  `);
    }
    yield `\n${indent}}`;
  } else yield textOf(value);
}
