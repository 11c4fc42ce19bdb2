// Older versions of the client keep a generated title in a `summary` record, often in another session's file.
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import { textIn } from './records.js';

const UUID_VALUE = /"uuid":\s*"([^"]*)"/g;

export class Summaries {
  /** By the uuid of the last message that each sums up. */
  private readonly byLeaf = new Map<string, string>();

  get isEmpty(): boolean {
    return this.byLeaf.size === 0;
  }

  take(record: JsonRecord): void {
    if (record.type !== 'summary') return;
    const [leaf, summary] = [textIn(record, 'leafUuid'), textIn(record, 'summary')];
    if (leaf !== undefined && summary !== undefined) this.byLeaf.set(leaf, summary);
  }

  /** Of those that sum up a message in this transcript, the one that reaches furthest. */
  ownIn(path: string, end: number): string | undefined {
    let own: string | undefined;
    for (const line of linesOf(path, end)) {
      const uuids = [...line.toString('latin1').matchAll(UUID_VALUE)];
      if (!uuids.some(([, uuid = '']) => this.byLeaf.has(uuid))) continue;
      own = this.byLeaf.get(textIn(parseLine(line) ?? {}, 'uuid') ?? '') ?? own;
    }
    return own;
  }
}
