// What a usage reporter such as ccusage reads in a transcript: times, ids, models and token counts, and no text.
import { isRecord } from '../../../model/collections.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';

/** One line for each record that counts tokens. */
export function* usageIn(transcript: string): Generator<string> {
  for (const line of linesOf(transcript)) {
    const record = line.includes('"usage"') ? usageOf(parseLine(line)) : undefined;
    if (record) yield `${JSON.stringify(record)}\n`;
  }
}

function usageOf(record: unknown): JsonRecord | undefined {
  if (!isRecord(record)) return undefined;
  const { type, timestamp, sessionId, requestId, isSidechain, costUSD, message, data } = record;
  const envelope = { type, timestamp, sessionId, requestId, isSidechain, costUSD };
  if (isRecord(message) && isRecord(message.usage))
    return { ...envelope, message: { id: message.id, model: message.model, usage: message.usage } };
  // A `progress` record has a subagent's message inside.
  const inner = isRecord(data) ? usageOf(data.message) : undefined;
  return inner && { ...envelope, data: { message: inner } };
}
