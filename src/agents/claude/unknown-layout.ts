// Signs that the client has changed how it stores sessions.
import { attempt } from '../../model/errors.js';
import type { Store } from '../../model/inventory.js';
import { listableNamesIn } from '../../system/trees.js';
import { isTranscript } from './names.js';
import { isForeignName } from '../../model/foreign-names.js';
import { idNamedBy } from '../../model/ids.js';
import { type JsonRecord, linesOf, parseLine } from '../json-lines.js';
import { isMessage, textIn } from './transcript/records.js';

const LOOKS_LIKE_SESSIONS = /\.(?:jsonl|ndjson|db|sqlite3?)(?:\.(?:gz|zst))?$/;
const BOOKKEEPING =
  /^(?:attachment|system|summary|progress|queue-operation|call-started|last-prompt|agent-name|tag|cost-state|tools-used|atis-latch|pr-link|(?:custom|ai)-title|(?:permission-)?mode|(?:api-request|file-history).*)$/;
const SAMPLE_BYTES = 1024 * 1024;

const clientNamesIn = (folder: string): string[] => listableNamesIn(folder).filter((name) => !isForeignName(name));

/** Files under `projects/` that look as if they held sessions, but are not where the client is known to put them. */
export function unknownTranscriptsIn({ projects }: Store): string[] {
  return clientNamesIn(projects).flatMap((name) =>
    LOOKS_LIKE_SESSIONS.test(name) ? `${projects}/${name}` : unknownFilesInProject(`${projects}/${name}`),
  );
}

function unknownFilesInProject(project: string): string[] {
  const names = new Set(clientNamesIn(project));
  return [...names].flatMap((name) => {
    const path = `${project}/${name}`;
    if (LOOKS_LIKE_SESSIONS.test(name)) return isTranscript(name) && name.endsWith('.jsonl') ? [] : path;
    if (name === 'memory' || names.has(`${idNamedBy(name) ?? ''}.jsonl`)) return [];
    return clientNamesIn(path).flatMap((inner) => (LOOKS_LIKE_SESSIONS.test(inner) ? `${path}/${inner}` : []));
  });
}

function isKnown(record: JsonRecord): boolean {
  return isMessage(record) ? 'message' in record : BOOKKEEPING.test(textIn(record, 'type') ?? '');
}

/** Whether most of a transcript is records of unknown kinds. A few are usual: each release of the client adds some. */
export function isMostlyUnknown(path: string): boolean {
  const [known, unknown] = [
    { records: 0, bytes: 0 },
    { records: 0, bytes: 0 },
  ];
  attempt(() => {
    for (const line of linesOf(path, SAMPLE_BYTES)) {
      const record = parseLine(line);
      if (!record) continue;
      const tally = isKnown(record) ? known : unknown;
      tally.records++;
      tally.bytes += line.length;
    }
  });
  return unknown.records > 1 && unknown.bytes > known.bytes;
}
