import { sumBy } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import type { Progress } from '../model/stored/saved-state.js';
import { Cache, versionOf } from '../system/cache.js';
import type { Damage } from '../agents/reading.js';
import { runJobs } from './threads/run-jobs.js';

const GROUP = 'damage';

/** By path. It takes parsing every line, so the answers are cached. */
export async function damageIn(
  files: readonly FileInfo[],
  cacheDir: string,
  progress?: Progress,
): Promise<Map<string, Damage | undefined>> {
  const cache = new Cache<Damage>(`${cacheDir}/${GROUP}`);
  const unknown = files.filter((file) => !cache.get(GROUP, versionOf(file))).sort((a, b) => b.size - a.size);
  const found = await runJobs(
    'damage',
    unknown,
    sumBy(unknown, ({ size }) => size),
    (done, total) => progress?.('Checking transcripts', done, total),
  );
  unknown.forEach((file, at) => {
    if (found[at]) cache.set(GROUP, versionOf(file), found[at]);
  });
  cache.save();
  return new Map(files.map((file) => [file.path, cache.get(GROUP, versionOf(file))]));
}
