// The small files that sessionctl leaves in profiles, in the vault and in its own state folder.
import { isRecord } from '../collections.js';
import { attempt, Refusal } from '../errors.js';

/** Of markers, labels and notes, which a machine with an earlier release may read too. */
export const FORMAT = 1;
/** Of a pack, its note, and the label of a part of the vault that has one. */
export const PACK_FORMAT = 2;
/** Of the audit log, the trash and the saved state. It stops an earlier release, which would not find the pins. */
export const NEWEST_FORMAT = 3;

export const MARKER_FILE = '.sessionctl.json';
/** In each entry of the trash. */
export const MANIFEST_FILE = 'entry.json';

export function recordText(fields: object): string {
  return `${JSON.stringify({ format: FORMAT, ...fields })}\n`;
}

export function refuseNewerFormat(record: Record<string, unknown>, path: string): void {
  if (typeof record.format === 'number' && record.format > NEWEST_FORMAT) {
    throw new Refusal(`${path} was written by a newer sessionctl (format ${record.format}). Upgrade to use it.`);
  }
}

/** Of any format. Undefined when the text is damaged. */
export function parseRecord(text: string): Record<string, unknown> | undefined {
  const record = attempt((): unknown => JSON.parse(text));
  return isRecord(record) ? record : undefined;
}

/** Undefined when the text is damaged. */
export function parseRecordText(text: string, path: string): Record<string, unknown> | undefined {
  const record = parseRecord(text);
  if (record) refuseNewerFormat(record, path);
  return record;
}
