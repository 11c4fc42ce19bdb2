// Finds what a search covers, while parsing as few lines as possible.
import type { Entry, Spot } from '../../../model/search.js';
import { blocksOf, type JsonRecord, parseLine, spansIn } from '../../json-lines.js';
import { asTitle } from '../../reading.js';
import { type Head, headOf } from './line-kinds.js';
import { PromptFinder } from './prompts.js';
import { blocksIn, textIn, textsIn } from './records.js';
import { Summaries } from './summaries.js';
import { type Call, callsIn, failuresIn, planIn, proposesPlan } from './tool-calls.js';
import { inputIn, mayHaveRemarks, peerMessagesIn, remarksIn } from './user-input.js';

type Take = (entry: Entry, spot: Spot) => void;

/** A call's result comes within far fewer calls than this. */
const MOST_OPEN_CALLS = 200;

/** Gives `take` each entry of the transcript, in any order. */
export function findEntries(path: string, size: number, take: Take): void {
  // Whether input was sent, a call succeeded, and whose a summary is, shows only in later records.
  const inputs = new Map<number, Spot>();
  const prompts = new PromptFinder(({ position, text }) =>
    take({ kind: 'prompt', text }, inputs.get(position) ?? [position, 0, 0]),
  );
  const calls = new OpenCalls(take);
  const summaries = new Summaries();
  const summarySpots = new Map<string | undefined, Spot>();
  // The client repeats titles and links, and a plan in its approval.
  const labels = new Set<string>();
  let awaitsApproval = false;

  let offset = 0;
  for (const block of blocksOf(path, 0, size)) {
    for (const [start, end] of spansIn(block)) {
      const head = headOf(block, start, end);
      const isAwaited = head !== 'noise' && (prompts.awaitsAnswer || awaitsApproval);
      const record =
        isAwaited || mayHaveEntries(head, block.subarray(start, end)) ? parseLine(block, start, end) : undefined;
      if (!record) continue;
      const hasInput = inputIn(record) !== undefined;
      const label = labelIn(record);
      for (const [nth, entry] of entriesOf(record).entries()) {
        const spot: Spot = [offset + start, end - start, nth];
        if (hasInput && nth === 0) inputs.set(offset + start, spot);
        else if (record.type === 'summary') summarySpots.set(textIn(record, 'summary'), spot);
        else if ('id' in entry) calls.add(entry, spot);
        else if (entry.text !== label || !labels.has(label)) take(entry, spot);
      }
      if (label !== undefined) labels.add(label);
      calls.dropFailed(record);
      if (record.type === 'user' || record.type === 'assistant') awaitsApproval = proposesPlan(record);
      prompts.take(record, offset + start);
      summaries.take(record);
    }
    offset += block.length;
  }
  prompts.finish();
  calls.finish();
  const summary = summaries.isEmpty ? undefined : summaries.ownIn(path, size);
  const spot = summarySpots.get(summary);
  if (spot) take({ kind: 'said', text: asTitle(summary) ?? '' }, spot);
}

/** Of a line that `findEntries` has pointed to. */
export function entriesIn(line: Buffer): Entry[] {
  return entriesOf(parseLine(line) ?? {});
}

/** Most replies are a thought. Node looks for the first byte, so `"text"` is sought from its rare `x`. */
function mayHaveEntries(head: Head, line: Buffer): boolean {
  if (head === 'tool-result') return mayHaveRemarks(line);
  if (head === 'noise') return line.subarray(0, 512).includes('progress",') && line.includes('_use');
  return head !== 'reply' || line.includes('xt"') || line.includes('_use"') || !line.includes('"content":[');
}

/** Input comes first, though only later records tell whether it was sent. */
function entriesOf(record: JsonRecord): (Entry | Call)[] {
  const input = inputIn(record);
  const replies = record.type === 'assistant' && record.isSidechain !== true ? textsIn(blocksIn(record)) : [];
  const said = [...replies, ...peerMessagesIn(record).map(({ text }) => text), labelIn(record) ?? []].flat();
  const isShellLine = input?.kind === 'local' && input.text.startsWith('!');
  return [
    ...(input ? [input.text] : remarksIn(record)).map((text): Entry => ({ kind: 'prompt', text })),
    ...said.map((text): Entry => ({ kind: 'said', text })),
    ...(isShellLine ? [{ kind: 'command', text: input.text.slice(1) } as const] : callsIn(record)),
  ];
}

function labelIn(record: JsonRecord): string | undefined {
  if (record.type === 'pr-link') return textIn(record, 'prUrl');
  if (record.type === 'custom-title') return textIn(record, 'customTitle');
  if (record.type === 'ai-title') return textIn(record, 'aiTitle');
  return record.type === 'summary' ? asTitle(textIn(record, 'summary')) : planIn(record);
}

/** Holds calls back until their results have had time to come. */
class OpenCalls {
  private open: [Call, Spot][] = [];

  constructor(private readonly take: Take) {}

  add(call: Call, spot: Spot): void {
    if (this.open.push([call, spot]) > 2 * MOST_OPEN_CALLS) this.finish(MOST_OPEN_CALLS);
  }

  /** An edit that failed wrote nothing, but a command that failed was run. */
  dropFailed(record: JsonRecord): void {
    for (const { id, wasRefused } of failuresIn(record))
      this.open = this.open.filter(([call]) => call.id !== id || (call.kind === 'command' && !wasRefused));
  }

  finish(count = Infinity): void {
    for (const [{ kind, text }, spot] of this.open.splice(0, count)) this.take({ kind, text }, spot);
  }
}
