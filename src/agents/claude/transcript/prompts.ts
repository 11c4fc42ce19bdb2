// The one definition of a prompt: input that reached the model. Turns, titles, `show` and search all use it.
import { headOf } from './line-kinds.js';
import { type JsonRecord, linesOf, parseLine } from '../../json-lines.js';
import { blocksIn, isModelReply, isToolResult, textIn, textsIn } from './records.js';
import { Repeats } from './repeats.js';
import { type Input, inputIn, isNotice, peerMessagesIn, queuedTextIn, remarksIn } from './user-input.js';

export interface Prompt {
  text: string;
  record: JsonRecord;
  /** Where its record is in the file, in any unit that grows. */
  position: number;
}

/** Keeps the work for each record bounded. A message with this many behind it is taken as never delivered. */
const LONGEST_QUEUE = 100;

/** Takes records in file order, and reports each prompt once, as soon as it is known to be one. */
export class PromptFinder {
  private unanswered: Prompt | undefined;
  private queue: Prompt[] = [];
  private readonly repeats = new Repeats();
  /** The earliest and the latest time of any input. A repeated record keeps its time. */
  readonly inputTimes = { first: Infinity, last: -Infinity };

  constructor(private readonly report: (prompt: Prompt) => void) {}

  /** While true, the next reply or tool result decides whether a command was a prompt. Otherwise the caller may skip them. */
  get awaitsAnswer(): boolean {
    return this.unanswered !== undefined;
  }

  /** Whether later records could still change what counts of the earlier ones. */
  get isUndecided(): boolean {
    return this.awaitsAnswer || this.queue.length > 0;
  }

  take(record: JsonRecord, position: number): void {
    if (record.isSidechain === true) return;
    const input = inputIn(record);
    if (input) this.takeInput(input, { text: input.text, record, position });
    else if (record.type === 'assistant') this.takeReply(record);
    else if (record.type === 'user') this.takeClientMessage(record);
    // The person has taken a message back into the editor.
    else if (record.type === 'queue-operation' && record.operation === 'popAll') this.unqueue(queuedTextIn(record));
  }

  /** At the end of the file. Some versions of the client record a message in mid-turn only in the queue. */
  finish(): void {
    this.reportQueued(this.queue.length);
  }

  private takeInput({ kind }: Input, prompt: Prompt): void {
    if (kind === 'queued') {
      if (this.queue.push(prompt) > LONGEST_QUEUE) this.reportQueued(1);
      return;
    }
    const { inputTimes } = this;
    const time = Date.parse(textIn(prompt.record, 'timestamp') ?? '') || 0;
    [inputTimes.first, inputTimes.last] = [Math.min(inputTimes.first, time), Math.max(inputTimes.last, time)];
    if (this.repeats.has(prompt.record, prompt.text)) {
      this.unanswered = undefined;
      return;
    }
    // The queue has a `!` line without its `!`, and the client may join queued messages with line feeds.
    const lines = `\n${kind === 'local' ? prompt.text.replace(/^!/, '') : prompt.text}\n`;
    this.queue = this.queue.filter(({ text }) => !lines.includes(`\n${text}\n`));
    this.unanswered = kind === 'local' ? prompt : undefined;
    if (kind === 'sent') this.report(prompt);
  }

  private takeReply(record: JsonRecord): void {
    if (this.unanswered && isModelReply(record)) this.report(this.unanswered);
    this.unanswered = undefined;
  }

  private takeClientMessage(record: JsonRecord): void {
    const blocks = blocksIn(record);
    // The next reply is to this, and not to the command before it.
    if (isNotice(record) || blocks.some(isToolResult) || peerMessagesIn(record).length > 0) this.unanswered = undefined;
    // The client queues its own messages too, such as a scheduled wake-up.
    this.unqueue(textsIn(blocks).join('\n').trim());
  }

  private unqueue(text: string | undefined): void {
    this.queue = this.queue.filter((queued) => queued.text !== text);
  }

  private reportQueued(count: number): void {
    for (const prompt of this.queue.splice(0, count)) this.report(prompt);
  }
}

/** What the person said in a transcript, for a caller that looks at only some of its records. */
export class UserWords {
  private promptLines: ReadonlySet<number> | undefined;

  constructor(private readonly path: string) {}

  /** The record's prompt and remarks, if `isWanted`. `line` counts from 0, as `linesOf` yields them. */
  in(record: JsonRecord, line: number, isWanted: (text: string) => boolean = () => true): string[] {
    const input = inputIn(record);
    if (!input) return remarksIn(record).filter(isWanted);
    if (!isWanted(input.text)) return [];
    const isPrompt = input.kind === 'sent' || (this.promptLines ??= promptLinesIn(this.path)).has(line);
    return isPrompt ? [input.text] : [];
  }
}

function promptLinesIn(path: string): Set<number> {
  const lines = new Set<number>();
  const finder = new PromptFinder(({ position }) => lines.add(position));
  let position = 0;
  for (const line of linesOf(path)) {
    const head = headOf(line, 0, line.length);
    if (head === 'unknown' || (head !== 'noise' && finder.awaitsAnswer)) finder.take(parseLine(line) ?? {}, position);
    position++;
  }
  finder.finish();
  return lines;
}
