// The small files that sessionctl leaves in profiles, in the vault and in its own state folder.
import { isRecord } from '../collections.js';
import { attempt, Refusal } from '../errors.js';

export const FORMAT = 1;
/** Only records about packs have it, so that a store without packs still opens in a release that knows none. */
export const PACK_FORMAT = 2;

export const MARKER_FILE = '.sessionctl.json';
/** In each entry of the trash. */
export const MANIFEST_FILE = 'entry.json';

export function recordText(fields: Record<string, unknown>): string {
  return `${JSON.stringify({ format: FORMAT, ...fields })}\n`;
}

export function refuseNewerFormat(record: Record<string, unknown>, path: string): void {
  if (typeof record.format === 'number' && record.format > PACK_FORMAT) {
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
