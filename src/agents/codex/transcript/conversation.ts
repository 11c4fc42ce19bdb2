import { AGENT_TITLES } from '../../../model/agents.js';
import { attempt } from '../../../model/errors.js';
import type { Message } from '../../../model/outputs/show.js';
import { parseRolloutName } from '../file-names.js';
import { headerOf } from './header.js';
import { stringsIn } from '../../json-lines.js';
import { linesIn, type RolloutRecord, textIn, textOf } from './records.js';
import { SPEECH, speechIn } from './speech.js';
import { editsIn, inputOf, isCall, isResult, outputOf, shellLineIn } from './tool-calls.js';

/** The conversation in the order of the file, one message in memory at a time. */
export function* conversationIn(path: string, tools: boolean, later: readonly string[] = []): Generator<Message> {
  const live = liveBytesOf(path, later);
  for (const line of linesIn(path)) {
    const { kind } = line;
    const isWanted =
      SPEECH.has(kind) ||
      kind === 'compacted' ||
      kind === 'item:message' ||
      (tools && (isCall(kind) || isResult(kind)));
    const message = isWanted && line.record && messageIn(line.record);
    if (message) yield line.position < live ? message : { ...message, abandoned: true };
  }
}

/** A revert or a fork starts a further file, which says how much of an earlier one still counts. */
function liveBytesOf(path: string, later: readonly string[]): number {
  const newest = later.at(-1);
  // Another copy of the same file takes nothing back.
  if (newest === undefined || rolloutOf(newest) === rolloutOf(path)) return Infinity;
  let { base } = headerOf(newest);
  for (const file of later.slice(0, -1).reverse()) if (base?.rollout === rolloutOf(file)) ({ base } = headerOf(file));
  return base && base.rollout === rolloutOf(path) ? base.bytes : 0;
}

const rolloutOf = (path: string): string | undefined => parseRolloutName(path)?.rollout;

function messageIn(record: RolloutRecord): Message | undefined {
  const { kind, body } = record;
  const time = record.time ?? null;
  const speech = speechIn(record);
  if (speech?.role === 'assistant') return { ...speech, time, from: AGENT_TITLES.codex };
  if (speech) return { ...speech, time, text: speech.text || '(an attachment)' };
  if (isResult(kind)) return { role: 'tool-result', time, text: outputOf(body) };
  if (isCall(kind)) {
    const input = inputOf(body) ?? {};
    const tool = textIn(body, 'name') ?? kind.slice('item:'.length, -'_call'.length);
    return { role: 'tool-call', time, tool, text: typeof input === 'string' ? input : JSON.stringify(input, null, 2) };
  }
  const summary = kind === 'compacted' ? textIn(body, 'message') : undefined;
  if (summary !== undefined) return { role: 'summary', time, text: summary };
  const shellLine = shellLineIn(record);
  return shellLine === undefined ? undefined : { role: 'user', time, text: `!${shellLine}` };
}

const SAMPLE_BYTES = 4 * 1024 * 1024;

/** The files that were patched near the start of a rollout, as far as it can be read. */
export function toolFilesIn(path: string): string[] {
  const paths: string[] = [];
  attempt(() => {
    for (const line of linesIn(path)) {
      if (line.position > SAMPLE_BYTES) break;
      const isPatch = line.kind === 'event:patch_apply_end' || line.kind === 'event:FileChange';
      if (isPatch && line.record) paths.push(...editsIn(line.record));
    }
  });
  return paths;
}

/** Gives `take` the text of every message, call and result until it returns true. */
export function readToolTexts(path: string, _patterns: readonly string[], take: (text: string) => boolean): void {
  for (const line of linesIn(path)) {
    const { kind } = line;
    const record = SPEECH.has(kind) || kind?.startsWith('item:') ? line.record : undefined;
    if (record && textsIn(record).some(take)) return;
  }
}

function textsIn(record: RolloutRecord): string[] {
  if (isCall(record.kind)) return stringsIn(inputOf(record.body));
  const isShellLine = shellLineIn(record) !== undefined;
  return isShellLine ? [textOf(record.body.content)] : stringsIn(messageIn(record)?.text);
}
