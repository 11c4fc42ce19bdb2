// Finds what a search covers, while parsing as few lines as possible.
import type { Entry, Spot } from '../../../model/search.js';
import { type Line, linesIn, parseRecord, type RolloutRecord } from './records.js';
import { SPEECH, speechIn } from './speech.js';
import { commandsIn, editsIn, isCall, isResult, outputOf, shellLineIn } from './tool-calls.js';

/** A result says that it is a patch's, or a refusal, within its first bytes. */
const RESULT_HEAD = 512;
const REFUSAL = /^(?:exec command |\w+ failed.{0,120})?rejected by user/;
/** A call's result comes within far fewer commands than this. */
const MOST_OPEN_CALLS = 200;

/** Gives `take` each entry of the rollout, in any order. */
export function findEntries(path: string, size: number, take: (entry: Entry, spot: Spot) => void): void {
  // Whether the user let a command run shows only in its result.
  let open: { call: unknown; entry: Entry; spot: Spot }[] = [];
  const release = (count: number): void => open.splice(0, count).forEach(({ entry, spot }) => take(entry, spot));
  // A patch may have both an event and a result. The event comes first, and has whole paths.
  let lastPatch: unknown;
  for (const line of linesIn(path, size)) {
    const record = mayHaveEntries(line) ? line.record : undefined;
    if (!record) continue;
    const call = record.body.call_id ?? record.body.id;
    if (isResult(record.kind) && REFUSAL.test(outputOf(record.body))) open = open.filter((it) => it.call !== call);
    if (isResult(record.kind) && call === lastPatch) continue;
    for (const [nth, entry] of entriesOf(record).entries()) {
      const spot: Spot = [line.position, line.bytes.length, nth];
      if (entry.kind === 'edit') lastPatch = call;
      if (entry.kind === 'command') open.push({ call, entry, spot });
      else take(entry, spot);
    }
    if (open.length > 2 * MOST_OPEN_CALLS) release(MOST_OPEN_CALLS);
  }
  release(Infinity);
}

/** Of a line that `findEntries` has pointed to. */
export function entriesIn(line: Buffer): Entry[] {
  const record = parseRecord(line);
  return record ? entriesOf(record) : [];
}

function mayHaveEntries({ kind, bytes }: Line): boolean {
  if (SPEECH.has(kind) || kind === 'event:patch_apply_end' || kind === 'event:FileChange') return true;
  if (!isCall(kind) && !isResult(kind) && kind !== 'item:message') return false;
  const head = bytes.toString('latin1', 0, RESULT_HEAD);
  if (isCall(kind)) return !head.includes('"name":"apply_patch"');
  return /Success\. Updated|rejected by user|<user_shell_command>/.test(head);
}

function entriesOf(record: RolloutRecord): Entry[] {
  const speech = speechIn(record);
  if (speech) return [{ kind: speech.role === 'user' ? 'prompt' : 'said', text: speech.text }];
  const shellLine = shellLineIn(record);
  if (shellLine !== undefined) {
    return [
      { kind: 'prompt', text: `!${shellLine}` },
      { kind: 'command', text: shellLine },
    ];
  }
  return [
    ...commandsIn(record).map((text): Entry => ({ kind: 'command', text })),
    ...editsIn(record).map((text): Entry => ({ kind: 'edit', text })),
  ];
}
