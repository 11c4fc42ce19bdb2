// The facts of transcripts, through the cache.
import { isTranscriptPath } from '../agents/names.js';
import { groupBy, sumBy } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { folderOf, lastSegment, PACK_SUFFIX } from '../model/paths.js';
import type { Progress } from '../model/stored/saved-state.js';
import { Cache, versionOf } from '../system/cache.js';
import { exists } from '../system/trees.js';
import type { ScanJob } from './incremental-scan.js';
import type { Scanned, ScanResult } from './scan-result.js';
import { runJobs } from './threads/run-jobs.js';
import { packCacheIn } from './vault/pack-cache.js';
import type { NeedsWhole } from './whole-readings.js';

const factCache = (cacheDir: string): Cache<Scanned> => new Cache(`${cacheDir}/facts`);

export interface FactOptions {
  cacheDir: string;
  /** Whether the files are all that there are, so that the cache can let go of any other. */
  isWhole: boolean;
  progress: Progress | undefined;
}

/** Fills `results` by path. */
export async function scanTranscripts(
  files: readonly FileInfo[],
  results: Map<string, ScanResult>,
  { cacheDir, isWhole, progress }: FactOptions,
): Promise<void> {
  const cache = factCache(cacheDir);
  const stale: ScanJob[] = [];
  for (const file of files) {
    const earlier = cache.get(folderOf(file.path), lastSegment(file.path));
    if (earlier?.version === versionOf(file)) results.set(file.path, earlier);
    else stale.push({ file, earlier });
  }
  // Largest first, so that no thread is left alone with a large file at the end.
  const jobs = [...groupBy(stale, ({ file }) => likenessOf(file)).values()].sort(
    ([a], [b]) => b.file.size - a.file.size,
  );
  const bytes = sumBy(jobs, ([{ file, earlier }]) => Math.abs(file.size - (earlier?.size ?? 0)) || file.size);
  const scanned = await runJobs('scan', jobs, bytes, (done, total) => progress?.('Reading transcripts', done, total));
  for (const [path, result] of scanned.flat()) {
    results.set(path, result);
    if ('reading' in result) cache.set(folderOf(path), lastSegment(path), result);
  }
  cache.save();
  if (isWhole) cache.dropUnusedGroups();
}

/** Replaces the readings of ends that do not suffice. One that fails makes its transcript unreadable. */
export async function readWholeWhere(
  isNeeded: NeedsWhole,
  files: readonly FileInfo[],
  results: Map<string, ScanResult>,
  { cacheDir, progress }: Omit<FactOptions, 'isWhole'>,
): Promise<void> {
  const wanted = files.flatMap((file) => {
    const ends = results.get(file.path);
    return ends && 'reading' in ends && ends.reading.hasMoreTurns && isNeeded(file.path, ends.reading)
      ? { file, ends }
      : [];
  });
  if (wanted.length === 0) return;
  const readings = await runJobs(
    'readWhole',
    wanted.map(({ file }) => file),
    sumBy(wanted, ({ file }) => file.size),
    (done, total) => progress?.('Reading transcripts whole', done, total),
  );
  const cache = factCache(cacheDir);
  for (const [at, { file, ends }] of wanted.entries()) {
    const reading = readings[at];
    results.set(file.path, reading ? { ...ends, reading } : { problem: 'a part that a rule needs cannot be read' });
    if (reading) cache.set(folderOf(file.path), lastSegment(file.path), { ...ends, reading });
  }
  cache.save(() => true);
}

/** The same for a transcript and the copy of it in a backup. */
function likenessOf({ path, size, mtimeMs }: FileInfo): string {
  return `${lastSegment(path)} ${size} ${Math.round(mtimeMs)}`;
}

/** Takes the transcripts and packs among the paths out of the cache, with their titles. */
export function forgetTranscripts(paths: readonly string[], cacheDir: string): void {
  const forget = (cache: Cache<unknown>, some: readonly string[]): void => {
    for (const [folder, inFolder] of groupBy(some, folderOf)) cache.forget(folder, new Set(inFolder.map(lastSegment)));
  };
  forget(factCache(cacheDir), paths.filter(isTranscriptPath));
  forget(
    packCacheIn(cacheDir),
    paths.filter((path) => path.endsWith(PACK_SUFFIX) && !attempt(() => exists(path))),
  );
}
