import { isToolResult, isTranscriptPath } from '../../agents/names.js';
import { compilePattern } from '../../inventory/search/pattern.js';
import type { Search } from '../../inventory/search/search-session.js';
import { searchAmong } from '../../inventory/search/search.js';
import { Sieve } from '../../inventory/search/sieve.js';
import { errorMessage, UserError } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Passage } from '../../model/passage.js';
import { splitsOf } from '../../model/paths.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { mainCopy } from '../../model/session.js';
import type { Context } from '../context.js';

export interface Found<T> {
  /** The first passage in which the first pattern matches, for each session that matches them all. */
  hits: Map<T, Passage>;
  /** Sessions without a hit that could not be read to their end. */
  unreadable: T[];
}

export function parseSearch(patterns: readonly string[], tools = false): Search {
  try {
    return { patterns: patterns.map(compilePattern), tools };
  } catch (error) {
    throw new UserError(errorMessage(error));
  }
}

/** `sieve` is the one that has narrowed the survey, if any has. */
export async function searchSessions<T extends SessionCopy>(
  targets: readonly T[],
  search: Search,
  { places, progress }: Context,
  sieve = new Sieve(search, places.cacheDir),
): Promise<Found<T>> {
  const searchables = targets.map((target) => {
    const { folder, transcript, trashed } = target;
    return {
      target,
      folder: trashed ? 'trash' : folder,
      transcript,
      isPacked: splitsOf(transcript.path).length > 0,
      toolFiles: search.tools ? [transcript, ...toolFilesBeside(target)] : [],
    };
  });
  const results = await searchAmong(searchables, sieve, progress);
  if (results.some(([, { isTooSlow }]) => isTooSlow)) {
    throw new UserError(
      'the search was stopped, because its pattern takes too long to match. ' +
        'Leave out any repetition inside another, as in (a+)+, and any .* at its start.',
    );
  }
  return {
    hits: new Map(results.flatMap(([{ target }, { passage }]) => (passage ? [[target, passage]] : []))),
    unreadable: results.flatMap(([{ target }, { passage, problem }]) => (passage || !problem ? [] : [target])),
  };
}

/** Subagents' transcripts, and tool results that were saved apart. */
function toolFilesBeside(target: SessionCopy): FileInfo[] {
  const files = mainCopy(target.session()).items.flatMap((item) => (item.role === 'side' ? item.files : []));
  return files.filter(({ path, kind }) => kind === 'file' && (isTranscriptPath(path) || isToolResult(path)));
}
