// Reads a transcript's facts while parsing as few of its lines as possible.
import { basename } from 'node:path';
import { ID_LENGTH, TOOL_RESULT } from '../layout.js';
import { headOf } from './heads.js';
import { blocksOf, type JsonRecord, LF, parseLine } from './lines.js';
import { type Reading, takeRecord, timeOf } from './reading.js';
import { isMessage, textIn } from './records.js';

// Node finds one byte, or up to six, several times faster than a longer pattern.
const TIME_END = 'Z'.charCodeAt(0);
const TIME_LENGTH = '2000-01-01T00:00:00.000'.length;
const TOOL_RESULTS = Buffer.from('/tool-');
const LONGEST_POINTER = 320;

/** A message that may be the newest. Until its line is parsed, `time` is only the latest time anywhere in it. */
interface Candidate {
  time: number;
  start: number;
  end: number;
  record?: JsonRecord;
}

/** Adds the bytes from `start` to `end` to what was read before them. */
export function readTranscript(path: string, end = Infinity, start = 0, before: Reading = { turns: 0 }): Reading {
  const reading = { ...before };
  const borrows = new Set(before.borrows);
  for (const block of blocksOf(path, start, end)) {
    takeNewest(reading, block, takeLines(reading, block));
    findPointers(block, basename(path).slice(0, ID_LENGTH), borrows);
  }
  if (borrows.size > 0) reading.borrows = [...borrows];
  return reading;
}

function takeLines(reading: Reading, block: Buffer): Candidate[] {
  const candidates: Candidate[] = [];
  let timeEnd = block.indexOf(TIME_END);
  for (let start = 0, end: number; start < block.length; start = end + 1) {
    end = block[start] === LF ? start : block.indexOf(LF, start);
    if (end === start) continue;
    let latest = -Infinity;
    for (; timeEnd >= 0 && timeEnd < end; timeEnd = block.indexOf(TIME_END, timeEnd + 1)) {
      latest = Math.max(latest, timeEndingAt(block, timeEnd));
    }

    const head = reading.cwd === undefined || reading.oddTimes ? 'unknown' : headOf(block, start, end);
    if (head === 'noise') continue;
    if (latest > -Infinity && (head === 'tool-result' || (head === 'reply' && reading.replied))) {
      candidates.push({ time: latest, start, end });
      continue;
    }
    const record = parseLine(block, start, end);
    if (!record) continue;
    takeRecord(reading, record);
    const time = timeOf(record);
    if (!Number.isNaN(time)) candidates.push({ time, start, end, record });
    if (isMessage(record) && time > latest) reading.oddTimes = true;
  }
  return candidates;
}

/** The time that is spelled just before `end`, as `toISOString` does. */
function timeEndingAt(block: Buffer, end: number): number {
  const at = end - TIME_LENGTH;
  if (block[end + 1] !== 0x22 || block[at + 10] !== 0x54 || block[at + 19] !== 0x2e || block[at - 1] !== 0x22)
    return -Infinity;
  const digit = (offset: number): number => (block[at + offset] ?? 0) - 0x30;
  const pair = (offset: number): number => digit(offset) * 10 + digit(offset + 1);
  return Date.UTC(
    pair(0) * 100 + pair(2),
    pair(5) - 1,
    pair(8),
    pair(11),
    pair(14),
    pair(17),
    pair(20) * 10 + digit(22),
  );
}

/** Parses candidates from the latest down, until none that is left could beat the best. Of equals, the last wins. */
function takeNewest(reading: Reading, block: Buffer, candidates: Candidate[]): void {
  let bestStart = -1;
  const beats = (time: number, start: number): boolean =>
    time > (reading.newest ?? -Infinity) || (time === reading.newest && start > bestStart);
  candidates.sort((a, b) => a.time - b.time);
  for (let next = candidates.pop(); next && beats(next.time, next.start); next = candidates.pop()) {
    const record = next.record ?? parseLine(block, next.start, next.end);
    if (!record || !beats(timeOf(record), next.start)) continue;
    reading.newest = timeOf(record);
    reading.branch = textIn(record, 'gitBranch');
    bestStart = next.start;
  }
}

function findPointers(block: Buffer, ownId: string, pointers: Set<string>): void {
  for (let at = block.indexOf(TOOL_RESULTS); at >= 0; at = block.indexOf(TOOL_RESULTS, at + 1)) {
    const [pointer] =
      TOOL_RESULT.exec(block.toString('latin1', Math.max(0, at - ID_LENGTH), at + LONGEST_POINTER)) ?? [];
    if (pointer !== undefined && !pointer.startsWith(ownId)) pointers.add(pointer);
  }
}
