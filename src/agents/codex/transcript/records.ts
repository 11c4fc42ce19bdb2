// The records of a rollout, in one shape for all three formats.
import { isRecord } from '../../../model/collections.js';
import { contentEnd } from '../../../system/file-content.js';
import { blocksOf, type JsonRecord, LF, parseLine } from '../../json-lines.js';

export interface RolloutRecord {
  /**
   * - `item:TYPE` is what the model was sent or has answered.
   * - `event:TYPE` is what the user was shown. For a completed item, TYPE is the item's, such as `UserMessage`.
   * - `bare:message` is a message of the oldest format, which has no events.
   * - Any other is the record's own type, such as `session_meta`.
   */
  kind: string;
  time: string | undefined;
  body: JsonRecord;
}

export function textIn(record: JsonRecord, key: string): string | undefined {
  const value = record[key];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export const recordIn = (record: JsonRecord, key: string): JsonRecord => (isRecord(record[key]) ? record[key] : {});

/** Of a string, or of a list of parts. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.flatMap((part) => (isRecord(part) ? (textIn(part, 'text') ?? []) : [])).join('\n');
}

/** Undefined for a damaged line. */
export function parseRecord(line: Buffer): RolloutRecord | undefined {
  const record = parseLine(line);
  if (!record) return undefined;
  const [type, time] = [textIn(record, 'type'), textIn(record, 'timestamp')];
  if (!isRecord(record.payload)) return { kind: bareKindOf(record), time, body: record };
  const body = record.payload.type === 'item_completed' ? recordIn(record.payload, 'item') : record.payload;
  return { kind: kindOf(type ?? '', textIn(body, 'type') ?? ''), time, body };
}

function kindOf(type: string, innerType: string): string {
  if (type === 'response_item') return `item:${innerType}`;
  return type === 'event_msg' ? `event:${innerType}` : type;
}

function bareKindOf(record: JsonRecord): string {
  const type = textIn(record, 'type');
  if (type !== undefined) return type === 'message' ? 'bare:message' : `item:${type}`;
  return 'id' in record && 'timestamp' in record ? 'session_meta' : (textIn(record, 'record_type') ?? '');
}

const HEAD_BYTES = 288;
const HEAD =
  /^\{"timestamp":"([^"]+)",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(?:item_completed",(?:"\w+":"[\w-]*",)*"item":\{"type":")?(\w+)")?/;

/** A line whose kind and time are known. Most tell them in their first bytes, and are parsed only on request. */
export class Line {
  /** Undefined for a damaged line, though damage past the first bytes shows only in `record`. */
  readonly kind: string | undefined;
  readonly time: string | undefined;
  private parsed: RolloutRecord | undefined;

  /** `bytes` are valid until the next line is asked for. */
  constructor(
    readonly bytes: Buffer,
    readonly position: number,
  ) {
    const [, time, type, innerType = ''] = HEAD.exec(bytes.toString('latin1', 0, HEAD_BYTES)) ?? [];
    const kind = type === undefined || innerType === 'item_completed' ? undefined : kindOf(type, innerType);
    const isPlain = kind !== undefined && !kind.endsWith(':');
    this.kind = isPlain ? kind : this.record?.kind;
    this.time = isPlain ? time : this.parsed?.time;
  }

  get record(): RolloutRecord | undefined {
    return (this.parsed ??= parseRecord(this.bytes));
  }
}

/** The lines of a file of `size` bytes. If `start` is within a line, the first is the rest of that one. */
export function* linesIn(path: string, size = Infinity, start = 0, chunk?: number): Generator<Line> {
  let offset = start;
  for (const block of blocksOf(path, start, contentEnd(path, size), chunk)) {
    for (let from = 0; from < block.length;) {
      const end = block.indexOf(LF, from);
      if (end > from) yield new Line(block.subarray(from, end), offset + from);
      from = end + 1;
    }
    offset += block.length;
  }
}
