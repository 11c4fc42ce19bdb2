// What a transcript says, in a form that two transcripts can be compared by.
import { createHash } from 'node:crypto';
import { isRecord } from '../../../model/collections.js';
import type { FileInfo } from '../../../model/files.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import type { Contents } from '../../reading.js';
import { isMessage, textIn } from './records.js';

/** Where and when a record was written. The client fills these in anew when it writes a message again. */
const ENVELOPE: ReadonlySet<string> = new Set([
  ...['parentUuid', 'logicalParentUuid', 'isSidechain', 'agentId', 'promptId', 'requestId', 'forkedFrom'],
  ...['sessionId', 'session_id', 'slug', 'cwd', 'gitBranch', 'version', 'entrypoint', 'userType', 'timestamp'],
]);

export function contentsOf({ path, size }: FileInfo): Contents {
  const contents: Contents = { ids: new Set(), messages: new Set(), damagedLines: new Set() };
  for (const line of linesOf(path, size)) {
    const record = parseLine(line);
    if (!record) contents.damagedLines.add(digestOf(line));
    else take(record, contents);
  }
  return contents;
}

function take(record: JsonRecord, { ids, messages }: Contents): void {
  const id = idOf(record);
  if (id === undefined && !isMessage(record)) return;
  const fields = Object.keys(record).filter((key) => !ENVELOPE.has(key));
  const digest = digestOf(JSON.stringify([id, ...fields.sort().map((key) => [key, contentAt(key, record)])]));
  ids.add(id ?? digest);
  messages.add(digest);
}

/** Some versions keep a message that was typed in mid-turn only in the record of its queueing, which has no uuid. */
function idOf(record: JsonRecord): string | undefined {
  const isQueued = record.type === 'queue-operation' && 'content' in record;
  return textIn(record, 'uuid') ?? (isQueued ? `queued ${textIn(record, 'timestamp') ?? ''}` : undefined);
}

/** Beside its content, a message has only accounting, such as token counts. */
function contentAt(key: string, record: JsonRecord): unknown {
  const value = record[key];
  return key === 'message' && isRecord(value) ? value.content : value;
}

function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('base64');
}
