// What a transcript's records add up to. It is plain data, so it can be cached and continued after an append.
import { createHash } from 'node:crypto';
import { maskCredentials } from '../inventory/secrets/mask.js';
import { unique } from '../model/collections.js';
import type { Facts, Origin, Worktree } from '../model/session.js';

const LONGEST_TITLE = 500;

export interface Reading {
  newest?: number;
  branch?: string;
  cwd?: string;
  turns: number;
  /** Only the ends of the file were read, so `turns` is a floor. */
  hasMoreTurns?: true;
  /** For a whole reading in the place of such a one: the digest of that, which is what a guard reads again. */
  digestOfEnds?: string;
  /** The files whose start is this one's earlier history, by their ids. */
  bases?: string[];
  /** Tells whether appended input can be a repeat of earlier input. */
  lastInputAt?: number;
  replied?: boolean;
  name?: string;
  generatedTitle?: string;
  summary?: string;
  firstPrompt?: string;
  /** Only while there is no `firstPrompt`. Empty if the model has replied, but only with thoughts so far. */
  firstReply?: string;
  /** Of the record that gave `cwd`, for a session without prompts. */
  startedIn?: Origin;
  startedRemotely?: true;
  startedAt?: number;
  promptedIn?: Origin | 'unknown';
  borrows?: string[];
  pullRequests?: string[];
  slugs?: string[];
  relocations?: string[];
  worktrees?: Worktree[];
  /** A timestamp was not spelled as the client does, so none can be judged without parsing its line. */
  oddTimes?: boolean;
  /** Appended records could change what earlier ones mean, so the reading cannot be continued. */
  isProvisional?: boolean;
}

export function asTitle(text: string | undefined): string | undefined {
  const line = maskCredentials(text?.trim().slice(0, 4 * LONGEST_TITLE) ?? '')
    .slice(0, LONGEST_TITLE)
    .replace(/\s+/g, ' ');
  // A V8 slice keeps its whole source string alive, and a copy does not. It also replaces half a surrogate pair.
  return line ? Buffer.from(line).toString() : undefined;
}

/** How the first prompt of a scheduled task starts. Told from the reading, so that it is known of old packs too. */
const SCHEDULED_TASK = /^<scheduled-task\b[^>]*?\sname=(?:"([^"]+)"|'([^']+)'|([^\s>]+))/;

const NONE: readonly string[] = [];

export function factsFrom(reading: Reading, mtimeMs: number): Facts {
  const origin = reading.promptedIn ?? reading.startedIn;
  const task = SCHEDULED_TASK.exec(reading.firstPrompt ?? '')
    ?.slice(1)
    .join('');
  return {
    lastActive: reading.newest ?? Math.floor(mtimeMs),
    startedAt: reading.startedAt,
    cwd: reading.cwd,
    // The model replies only when asked, so a transcript that has lost its prompts is not empty.
    turns: reading.turns || Number(reading.firstReply !== undefined),
    hasMoreTurns: reading.hasMoreTurns,
    bases: reading.bases,
    replied: reading.replied === true,
    title:
      reading.name ??
      task ??
      reading.generatedTitle ??
      reading.summary ??
      reading.firstPrompt ??
      (reading.firstReply || undefined),
    named: reading.name !== undefined,
    scheduled: task === undefined ? undefined : true,
    branch: reading.branch,
    origin: origin === 'unknown' ? undefined : origin,
    borrows: reading.borrows ?? NONE,
    pullRequests: reading.pullRequests ?? NONE,
    slugs: reading.slugs,
    relocations: reading.relocations,
    worktrees: reading.worktrees,
  };
}

/** The reading of a session that has several transcripts, oldest first. */
export function joinReadings(readings: readonly Reading[]): Reading {
  return readings.reduce((earlier, later) => {
    const origins = unique([earlier, later].flatMap((it) => it.promptedIn ?? []));
    const folders = [earlier, later].flatMap((it) => [it.cwd ?? [], it.relocations ?? []].flat());
    const [cwd, ...relocations] = folders.filter((folder, at) => folder !== folders[at - 1]);
    const bases = unique([...(earlier.bases ?? []), ...(later.bases ?? [])]);
    return {
      ...later,
      ...earlier,
      cwd,
      relocations: relocations.length > 0 ? relocations : undefined,
      newest: (later.newest ?? 0) > (earlier.newest ?? 0) ? later.newest : earlier.newest,
      branch: later.branch ?? earlier.branch,
      name: later.name ?? earlier.name,
      firstPrompt: earlier.firstPrompt ?? later.firstPrompt,
      turns: earlier.turns + later.turns,
      hasMoreTurns: earlier.hasMoreTurns ?? later.hasMoreTurns,
      replied: earlier.replied === true || later.replied === true,
      promptedIn: origins.length > 1 ? 'unknown' : origins[0],
      bases: bases.length > 0 ? bases : undefined,
    };
  });
}

export function digestOf(reading: Reading): string {
  if (reading.digestOfEnds !== undefined) return reading.digestOfEnds;
  return createHash('sha256')
    .update(JSON.stringify(factsFrom(reading, 0)))
    .digest('base64url');
}

/** What a transcript says, in a form that two transcripts can be compared by. */
export interface Contents {
  ids: Set<string>;
  /** A digest of each message's id and content. */
  messages: Set<string>;
  /** A digest of each line that is no record. It may be what is left of a message. */
  damagedLines: Set<string>;
}

export interface Damage {
  /** Lines that are not JSON records. */
  badLines: number;
  /** Whether some of its bytes belong to no line: the NULs that a crash leaves. */
  hasGaps: boolean;
}
