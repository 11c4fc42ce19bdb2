// What a rollout holds, whichever form Codex has given it since.
import { createHash } from 'node:crypto';
import { attempt } from '../../../model/errors.js';
import type { FileInfo } from '../../../model/files.js';
import { DamagedStream } from '../../../system/file-content.js';
import type { Contents, Damage } from '../../reading.js';
import { type Line, linesIn, type RolloutRecord } from './records.js';
import { speechIn } from './speech.js';

/** Events repeat the items, and the rest are settings and accounting. A migration rewrites them all. */
const BOOKKEEPING = /^(?:event:.*|session_meta|turn_context|world_state|token_usage_record|state)$/;
/** A migration may add or drop these. */
const ENVELOPE: ReadonlySet<string> = new Set(['id', 'metadata', 'internal_chat_message_metadata_passthrough']);

const digestOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('base64');

export function contentsOf(file: FileInfo): Contents {
  const [messages, damagedLines] = [new Set<string>(), new Set<string>()];
  const repeats = new Map<string, number>();
  const isWhole = readUpToDamage(file, ({ record, bytes }) => {
    if (!record) return damagedLines.add(digestOf(bytes));
    const content = contentOf(record);
    if (content === undefined) return;
    // Messages have no ids, and a second "yes" is a message of its own.
    const digest = digestOf(JSON.stringify(content, inOneSpelling));
    const nth = (repeats.get(digest) ?? 0) + 1;
    repeats.set(digest, nth);
    return messages.add(`${digest}${nth}`);
  });
  // What follows the damage is unknown, so no other file is known to contain it.
  if (!isWhole) damagedLines.add(`rest of ${file.path}`);
  return { ids: messages, messages, damagedLines };
}

function contentOf(record: RolloutRecord): unknown {
  // The rest of a compaction repeats earlier messages.
  if (record.kind === 'compacted') return [record.kind, record.body.message];
  if (!BOOKKEEPING.test(record.kind)) return [record.kind, record.body];
  return speechIn(record);
}

/** Keys in order, and no difference between a field that is null and one that is missing. */
function inOneSpelling(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([key, inner]) => inner !== null && !ENVELOPE.has(key));
  return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Parses every line. Undefined when the file cannot be read. */
export function findDamage(file: FileInfo): Damage | undefined {
  return attempt(() => {
    let badLines = 0;
    const isWhole = readUpToDamage(file, (line) => (badLines += Number(!line.record && !isBlank(line))));
    return { badLines: badLines + Number(!isWhole), hasGaps: false };
  });
}

const isBlank = ({ bytes }: Line): boolean => bytes.toString('latin1').trim() === '';

/** Returns whether it got to the end. */
function readUpToDamage({ path, size }: FileInfo, take: (line: Line) => unknown): boolean {
  try {
    for (const line of linesIn(path, size)) take(line);
    return true;
  } catch (error) {
    if (error instanceof DamagedStream) return false;
    throw error;
  }
}

const SAMPLE_BYTES = 1024 * 1024;
const KNOWN = /^(?:item:(?:message|reasoning|\w+_(?:call|output))|bare:message|compacted)$/;

/** Whether most of it is records of unknown kinds. A few are usual: each release adds some. */
export function isMostlyUnknown(path: string): boolean {
  let [known, unknown] = [0, 0];
  attempt(() => {
    for (const { kind, position } of linesIn(path)) {
      if (position > SAMPLE_BYTES) break;
      if (kind !== undefined && KNOWN.test(kind)) known++;
      else if (kind !== undefined && !BOOKKEEPING.test(kind)) unknown++;
    }
  });
  return unknown > 1 && unknown > known;
}
