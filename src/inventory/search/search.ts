// Searches many sessions. The cached indexes rule out most; the rest are read, on threads if they are large.
import { groupBy, sumBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { runJobs } from '../threads/run-jobs.js';
import type { SearchResult } from './search-session.js';
import type { Filed, Sieve } from './sieve.js';
import { SpeechShard } from './speech-cache.js';

export interface Searchable extends Filed {
  isPacked: boolean;
  /** Empty unless the search is for tools too. */
  toolFiles: readonly FileInfo[];
}

/** The results of the sessions that had to be read. No other has a match. */
export async function searchAmong<T extends Searchable>(
  targets: readonly T[],
  sieve: Sieve,
  progress?: Progress,
): Promise<[T, SearchResult][]> {
  const { search, cacheDir } = sieve;
  const work = sieve.likely(targets).map((target) => {
    const { transcript, isPacked, toolFiles } = target;
    const index = sieve.indexes.get(transcript);
    const job = { search, transcript, index, toolFiles: toolFiles.map(({ path }) => path) };
    // A pack has to be unpacked up to the lines that are wanted.
    const readWhole = index && !isPacked ? toolFiles : [transcript, ...toolFiles];
    return { target, job, bytes: sumBy(readWhole, ({ size }) => size) };
  });
  // Largest first, so that no thread is left alone with a large file at the end.
  work.sort((a, b) => b.bytes - a.bytes);
  const results = await runJobs(
    'search',
    work.map(({ job }) => job),
    sumBy(work, ({ bytes }) => bytes),
    (done, total) => progress?.('Searching', done, total),
  );
  const searched = work.map(({ target }, at): [T, SearchResult] => [target, results[at] ?? {}]);
  const indexed = searched.flatMap(([target, { newIndex }]) => (newIndex ? { target, newIndex } : []));
  for (const [folder, members] of groupBy(indexed, ({ target }) => target.folder))
    SpeechShard.of(cacheDir, folder).add(members.map(({ target, newIndex }) => [target.transcript, newIndex]));
  return searched;
}
