// The search of one session. It runs on any thread.
import { readerOf } from '../../agents/index.js';
import { errorMessage } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Passage } from '../../model/passage.js';
import { mayMeet } from './letter-filter.js';
import { Matcher } from './matcher.js';
import type { Pattern } from './pattern.js';
import { indexSpeech, linesIn, type SpeechIndex } from './speech-index.js';
import { TimeAllowance, TooSlow } from './time-allowance.js';

export interface Search {
  /** A session must match all of them, not necessarily in one message. */
  patterns: readonly Pattern[];
  /** Also tool calls, tool results and subagent transcripts. */
  tools: boolean;
}

export interface SearchJob {
  search: Search;
  transcript: FileInfo;
  /** Undefined when the cache has none for this version of the transcript. */
  index: SpeechIndex | undefined;
  /** The files that `tools` adds. */
  toolFiles: readonly string[];
}

export interface SearchResult {
  passage?: Passage;
  /** Set when the job came without one. */
  newIndex?: SpeechIndex;
  /** Why a file could not be read. */
  problem?: string;
  isTooSlow?: boolean;
}

/** The jobs of one search share their `search`, in each thread. */
const allowances = new WeakMap<Search, TimeAllowance>();

/** False only if the session is sure not to match. */
export function isWorthReading({ patterns, tools }: Search, { filter }: SpeechIndex): boolean {
  return tools || patterns.every(({ requirement }) => mayMeet(filter, requirement));
}

export function searchSession({ search, transcript, index: known, toolFiles }: SearchJob): SearchResult {
  const allowance = allowances.get(search) ?? new TimeAllowance();
  allowances.set(search, allowance);
  if (allowance.isUsedUp) return { isTooSlow: true };

  const result: SearchResult = {};
  const matcher = new Matcher(search.patterns, allowance);
  const sources = search.patterns.map(({ regex }) => regex.source);
  const reader = readerOf(transcript.path);
  const readings = [
    (): void => {
      const index = known ?? (result.newIndex = indexSpeech(transcript));
      if (isWorthReading(search, index)) reader.readSpeech(transcript.path, linesIn(index), matcher.take);
    },
    ...toolFiles.map((path) => (): void => reader.readToolTexts(path, sources, matcher.take)),
  ];
  for (const read of readings) {
    try {
      read();
      result.passage = matcher.passage();
      if (result.passage) break;
    } catch (error) {
      if (error instanceof TooSlow) return { isTooSlow: true };
      result.problem ??= errorMessage(error);
    }
  }
  return result;
}
