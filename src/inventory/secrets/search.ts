import { createRequire } from 'node:module';
import { compareText, sumBy, unique } from '../../model/collections.js';
import type { FileInfo, Tree } from '../../model/files.js';
import { idStart } from '../../model/ids.js';
import type { Inventory, Probes } from '../../model/inventory.js';
import { splitsOf } from '../../model/paths.js';
import { type Item, mainCopy, type Session } from '../../model/session.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { Cache, versionOf } from '../../system/cache.js';
import { runJobs } from '../threads/run-jobs.js';
import { kindsIn } from './recognise.js';

/** Raise it when a change in this folder would change an answer. */
const REVISION = 4;

/** Searches the files of every session, and returns the probe that answers from the results. */
export async function searchForSecrets(
  { sessions, leftovers }: Inventory,
  cacheDir: string,
  progress?: Progress,
): Promise<Probes['secretsIn']> {
  // A copy adopts the files with its id that its target already has.
  const ids = new Set(sessions.map(({ id }) => idStart(id)));
  const adoptable = leftovers.flatMap(({ id = '', item }) => (ids.has(idStart(id)) ? item : []));
  const kindsOf = await searchFiles(
    filesIn([...sessions.flatMap(itemsOf), ...adoptable]),
    `${cacheDir}/secrets`,
    progress,
  );

  return (session) => {
    const items = itemsOf(session);
    if (mainCopy(session).transcript.kind !== 'file' || items.some(({ problem }) => problem !== undefined))
      return undefined;
    const answers = filesIn(items).map((file) => kindsOf(file.plannedFrom ?? file));
    return answers.every((kinds) => kinds !== undefined) ? unique(answers.flat()).sort(compareText) : undefined;
  };
}

function itemsOf({ inProfile, inVault }: Session): Item[] {
  return [...(inProfile?.items ?? []), ...(inVault?.items ?? [])].filter(({ role }) => role !== 'borrowed');
}

/** A link or a FIFO holds no bytes of the session's. */
export function filesIn(trees: readonly Tree[]): FileInfo[] {
  return trees.flatMap(({ files }) => files.filter(({ kind, size }) => kind === 'file' && size > 0));
}

/** The cache in `cacheFolder` forgets every file that is not among `files`. */
export async function searchFiles(
  files: readonly FileInfo[],
  cacheFolder: string,
  progress?: Progress,
): Promise<(file: FileInfo) => readonly string[] | undefined> {
  const cache = new Cache<string[]>(cacheFolder);
  const preset = createRequire(import.meta.url)('@secretlint/secretlint-rule-preset-recommend/package.json') as {
    version: string;
  };
  const group = `${REVISION} ${preset.version}`;
  // By inode, so that a file and its hard link in the vault are read once.
  const keyOf = (file: FileInfo): string => `${file.dev}:${versionOf(file)}`;
  const unknown = new Map(files.filter((file) => !cache.get(group, keyOf(file))).map((file) => [keyOf(file), file]));
  // The largest first, so that the threads end together. A pack is read forwards, so its files keep their order.
  const rankOf = ({ path, size }: FileInfo): number => (splitsOf(path).length > 0 ? Number.MAX_SAFE_INTEGER : size);
  const queue = [...unknown.values()].sort((a, b) => rankOf(b) - rankOf(a));
  const clues = await runJobs(
    'secrets',
    queue.map(({ path, size }) => ({ path, size })),
    sumBy(queue, ({ size }) => size),
    (done, total) => progress?.('Searching for credentials', done, total),
  );
  for (const [at, file] of queue.entries()) {
    const pages = clues[at];
    const kinds = pages && (await kindsIn(file, pages));
    if (kinds) cache.set(group, keyOf(file), kinds);
    progress?.('Checking what looks like one', at + 1, queue.length);
  }
  cache.save();
  cache.dropUnusedGroups();
  return (file) => cache.get(group, keyOf(file));
}
