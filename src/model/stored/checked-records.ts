import type { RecordKind, StoredRecords } from './record-types.js';
import { parseRecordText } from './records.js';
import { fitsSchema } from './validators.js';

/** Undefined when the text is missing, damaged, or does not fit its schema. A record of a newer format is refused. */
export function parseAs<K extends RecordKind>(
  kind: K,
  text: string | undefined,
  path: string,
): StoredRecords[K] | undefined {
  const record = text === undefined ? undefined : parseRecordText(text, path);
  return record && fitsSchema(kind, record) ? (record as StoredRecords[K]) : undefined;
}
