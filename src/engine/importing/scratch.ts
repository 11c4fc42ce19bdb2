// The folder in the cache where an import keeps a bundle's files until they are linked into their places.
import { mkdtempSync } from 'node:fs';
import { removeTree } from '../../executor/removing.js';
import { attempt } from '../../model/errors.js';
import type { Places } from '../../model/places.js';
import { unfinishedRuns } from '../../state/audit-reader.js';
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
    if (!isNeededForRecovery(places)) removeTree(scratch);
  }
}

/** An action that was cut short is taken back only where its files are still found in the source. */
function isNeededForRecovery({ stateDir }: Places): boolean {
  return attempt(() => unfinishedRuns(stateDir).some(({ command }) => command === 'import')) === true;
}

/** An import that was killed leaves conversations there. */
export function removeAbandonedScratch(places: Places): void {
  const abandoned = listableNamesIn(folderIn(places)).filter((name) => !isRunning(parseInt(name), undefined));
  if (abandoned.length === 0 || isNeededForRecovery(places)) return;
  for (const name of abandoned) attempt(() => removeTree(`${folderIn(places)}/${name}`));
}
