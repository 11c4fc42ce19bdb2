import { parseAs } from '../model/stored/checked-records.js';
import type { RecordKind, StoredRecords } from '../model/stored/record-types.js';
import { NEWEST_FORMAT, recordText } from '../model/stored/records.js';
import { readText, replaceDurably } from '../system/durable-files.js';

/** Undefined when the file is missing or damaged. One of a newer format is refused. */
export function readRecordFile<K extends RecordKind>(kind: K, path: string): StoredRecords[K] | undefined {
  return parseAs(kind, readText(path), path);
}

export const stateText = (record: object): string => recordText({ ...record, format: NEWEST_FORMAT });

export function writeRecordFile(path: string, record: object): void {
  replaceDurably(path, stateText(record));
}
