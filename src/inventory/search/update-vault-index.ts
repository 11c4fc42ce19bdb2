// Brings the index of one part of the vault in step with the packs that are there now.
import { mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { chunked, groupBy, sumBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Store } from '../../model/inventory.js';
import { PACK_SUFFIX } from '../../model/paths.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { PRIVATE_FOLDER } from '../../system/durable-files.js';
import { fileAt, listableNamesIn } from '../../system/trees.js';
import { runJobs } from '../threads/run-jobs.js';
import { type Segment, TEXTS, WORDS } from './segment.js';
import { indexFolderBeside, keyOfPack, segmentsIn } from './vault-index.js';

/** Each run that packs adds a small segment. Past this many, they are joined. */
const MOST_SMALL = 12;
const SMALL_TEXT_BYTES = 300_000;
const PACKS_PER_JOB = 400;
/** About how much larger a pack's content is. */
const UNPACKED = 6;

/** Drops what belongs to no pack. Only with `adds` does it take in new packs, which means reading them. */
export async function updateVaultIndex(vault: Store, adds: boolean, progress?: Progress): Promise<void> {
  const folder = indexFolderBeside(vault.projects);
  const names = listableNamesIn(folder);
  if (names.length === 0 && !adds) return;
  const packs = new Map(packsIn(vault).map((pack) => [keyOfPack(pack), pack]));
  const segments = segmentsIn(folder);
  const current = segments.filter(({ places }) => places.every(({ row: [key] }) => packs.has(key)));
  const small = current.filter(({ places }) => sumBy(places, ({ row }) => row[3]) < SMALL_TEXT_BYTES);
  const kept = adds && small.length > MOST_SMALL ? current.filter((it) => !small.includes(it)) : current;

  const sources = new Map(segments.flatMap((segment) => keysOf(segment).map((key) => [key, segment.stem])));
  for (const key of kept.flatMap(keysOf)) packs.delete(key);
  const wanted = [...packs].map(([key, { path, size }]) => ({ key, path, size, from: sources.get(key) }));
  const due = [...groupBy(wanted, ({ from }) => from).values()].flat().filter(({ from }) => adds || from !== undefined);
  try {
    if (due.length > 0) mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    await runJobs(
      'segments',
      chunked(due, PACKS_PER_JOB).map((some) => ({ folder, packs: some })),
      sumBy(due, ({ size, from }) => (from === undefined ? size * UNPACKED : 0)),
      (done, total) => progress?.('Indexing the archive', done, total),
    );
  } finally {
    const staying = new Set(kept.flatMap(({ stem }) => [stem + WORDS, stem + TEXTS]));
    for (const name of names) if (!staying.has(`${folder}/${name}`)) rmSync(`${folder}/${name}`, { force: true });
    attempt(() => rmdirSync(folder));
  }
}

const keysOf = ({ places }: Segment): string[] => places.map(({ row: [key] }) => key);

function packsIn({ projects }: Store): FileInfo[] {
  return listableNamesIn(projects).flatMap((folder) =>
    listableNamesIn(`${projects}/${folder}`).flatMap((name) =>
      name.endsWith(PACK_SUFFIX) ? (attempt(() => fileAt(`${projects}/${folder}/${name}`)) ?? []) : [],
    ),
  );
}
