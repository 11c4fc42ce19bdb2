// The folder in the cache where an import keeps a bundle's files until they are linked into their places.
import { mkdtempSync } from 'node:fs';
import { removeTree } from '../../executor/removing.js';
import { attempt } from '../../model/errors.js';
import type { Places } from '../../model/places.js';
import { makeFolder } from '../../system/durable-files.js';
import { isRunning } from '../../system/processes.js';
import { listableNamesIn, realPathOf } from '../../system/trees.js';

const folderIn = ({ cacheDir }: Places): string => `${cacheDir}/incoming`;

export async function withScratch<T>(places: Places, work: (scratch: string) => Promise<T>): Promise<T> {
  makeFolder(folderIn(places));
  const scratch = realPathOf(mkdtempSync(`${folderIn(places)}/${process.pid}-`));
  try {
    return await work(scratch);
  } finally {
    removeTree(scratch);
  }
}

/** An import that was killed leaves conversations there. */
export function removeAbandonedScratch(places: Places): void {
  for (const name of listableNamesIn(folderIn(places)))
    if (!isRunning(parseInt(name), undefined)) attempt(() => removeTree(`${folderIn(places)}/${name}`));
}
