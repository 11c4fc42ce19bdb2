// A rollout's facts. Files reach 9 GB, so a large one is read only at its two ends.
import { MOST_SCRIPTED_TURNS } from '../../../model/session.js';
import { isCompressed } from '../../../system/file-content.js';
import { fileAt } from '../../../system/trees.js';
import { asTitle, type Reading } from '../../reading.js';
import { branchIn, FIRST_CHUNK, type Header, headerIn, timeOf } from './header.js';
import { type Line, linesIn, textIn, textOf } from './records.js';
import { SPEECH, speechIn, withoutPreamble } from './speech.js';

const SMALL_FILE = 256 * 1024;
const TAIL = 16 * 1024;

/** The oldest format has its folder only in a message to the model. */
const BARE_CWD = /^<environment_context>\s*<cwd>(.+)<\/cwd>/;
/** What only the model writes. */
const MODEL_WORK = /^item:(?:reasoning|\w+_call)$/;
/** A resume alone writes settings and instructions, which are no activity. */
const ACTIVITY = /^event:(?:task_complete|turn_aborted|CommandExecution)$|^item:(?!message$)/;

/** `turns`, the branch and the later folders are whole only if `hasMoreTurns` is not set. */
export function readEnds(path: string, end = Infinity): Reading {
  const size = Math.min(end, fileAt(path)?.size ?? end);
  // A compressed file can only be read from its start, and shows only at its end that it is whole.
  if (size <= SMALL_FILE || isCompressed(path)) return readWhole(path, size);
  const facts = new FactTaker();
  let middle = size;
  for (const line of linesIn(path, size, 0, FIRST_CHUNK)) {
    if (facts.hasAllFromStart) {
      middle = line.position;
      break;
    }
    facts.take(line);
  }
  const tail = startOfTail(path, middle, size);
  for (const line of linesIn(path, size, tail)) facts.take(line);
  return facts.finish(tail > middle);
}

export function readWhole(path: string, size = Infinity): Reading {
  const facts = new FactTaker();
  for (const line of linesIn(path, size)) facts.take(line);
  return facts.finish(false);
}

/** The start of a line that is no later than the last activity. */
function startOfTail(path: string, middle: number, size: number): number {
  for (let length = TAIL; size - length > middle; length *= 8) {
    const start = size - length;
    // The first line is cut off, so it is not looked at.
    let firstWhole: number | undefined;
    for (const line of linesIn(path, size, start)) {
      if (line.position === start) continue;
      firstWhole ??= line.position;
      if (isActivity(line)) return firstWhole;
    }
  }
  return middle;
}

const isActivity = ({ kind = '', time }: Line): boolean =>
  time !== undefined && (SPEECH.has(kind) || ACTIVITY.test(kind));

class FactTaker {
  private header: Header | undefined;
  /** Codex rewrites files, and counts of the ends do not add up, so a reading is never continued. */
  private readonly reading: Reading = { turns: 0, isProvisional: true };

  /** A script's run is told from a conversation by its few turns, so those are always counted. */
  get hasAllFromStart(): boolean {
    const { turns, replied, cwd } = this.reading;
    const enough = this.header?.origin === 'headless' ? MOST_SCRIPTED_TURNS + 1 : 1;
    return turns >= enough && replied === true && cwd !== undefined;
  }

  take(line: Line): void {
    const { header } = this;
    if (header) this.takeRecord(line, header);
    else this.takeHeader(headerIn(line));
  }

  private takeRecord(line: Line, header: Header): void {
    const { reading } = this;
    const { kind = '' } = line;
    if (isActivity(line)) reading.newest = Math.max(reading.newest ?? 0, timeOf(line.time) ?? 0) || undefined;
    if (MODEL_WORK.test(kind)) reading.replied = true;
    else if (SPEECH.has(kind)) this.takeSpeech(line);
    else if (kind === 'turn_context') this.takeFolder(textIn(line.record?.body ?? {}, 'cwd'));
    else if (kind === 'event:thread_name_updated')
      reading.generatedTitle = asTitle(textIn(line.record?.body ?? {}, 'thread_name'));
    // One with another id is copied history.
    else if (kind === 'session_meta' && line.record?.body.id === header.id)
      reading.branch = branchIn(line.record.body) ?? reading.branch;
  }

  finish(hasUnreadMiddle: boolean): Reading {
    const { reading } = this;
    const { startedAt, base } = this.header ?? headerIn(undefined);
    // A new fork has no message of its own, but it is not empty.
    if (base) Object.assign(reading, { bases: [base.rollout], replied: true, newest: reading.newest ?? startedAt });
    if (hasUnreadMiddle) reading.hasMoreTurns = true;
    if (reading.turns === 0 && reading.replied) reading.firstReply ??= '';
    else delete reading.firstReply;
    return reading;
  }

  private takeHeader(header: Header): void {
    this.header = header;
    const { cwd, branch, startedAt, origin } = header;
    Object.assign(this.reading, { cwd, branch, startedAt, startedIn: origin });
  }

  private takeSpeech(line: Line): void {
    const { reading } = this;
    const isReply = line.kind === 'event:agent_message' || line.kind === 'event:AgentMessage';
    const record = isReply && reading.replied && reading.turns > 0 ? undefined : line.record;
    if (!record) return;
    const speech = speechIn(record);
    if (speech?.role === 'user') {
      reading.turns++;
      reading.firstPrompt ??= asTitle(withoutPreamble(speech.text));
    } else if (speech) {
      reading.replied = true;
      reading.firstReply ??= asTitle(speech.text);
    } else reading.cwd ??= BARE_CWD.exec(textOf(record.body.content))?.[1];
  }

  /** `resume -C` carries a thread on in another folder. */
  private takeFolder(cwd: string | undefined): void {
    const { reading } = this;
    reading.cwd ??= cwd;
    if (cwd !== undefined && cwd !== (reading.relocations?.at(-1) ?? reading.cwd))
      (reading.relocations ??= []).push(cwd);
  }
}
