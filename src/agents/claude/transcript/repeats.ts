// A second `/compact` writes earlier records again, with their uuids.
import type { JsonRecord } from '../../json-lines.js';
import { textIn } from './records.js';

/** Only recent records are repeated, so a transcript of any length needs no more memory than twice this many. */
const REMEMBERED = 20_000;

export class Repeats {
  private recent = new Set<string>();
  private earlier = new Set<string>();

  /** Whether this text of the record has come before. `nth` tells the texts of one record apart. */
  has(record: JsonRecord, text: string, nth = 0): boolean {
    const uuid = textIn(record, 'uuid');
    if (uuid === undefined) return false;
    const key = [uuid, nth, text.length].join();
    if (this.recent.has(key) || this.earlier.has(key)) return true;
    if (this.recent.add(key).size >= REMEMBERED) [this.earlier, this.recent] = [this.recent, new Set()];
    return false;
  }
}
