// The folder that the client gives each session outside its profile, for pasted images and the output of tasks.
import { groupBy, once } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { Leftover } from '../../model/inventory.js';
import { listableNamesIn, realPathOf, statusOf } from '../../system/trees.js';
import { LazyItem } from '../lazy-item.js';
import type { Pair } from '../vault/pairing.js';
import { idNamedBy } from './names.js';

export const tempRootIn = (tempDir: string): string => `${realPathOf(tempDir)}/claude-${process.getuid?.() ?? 0}`;

/** Anybody can make a name in the system's temp folder, so only real folders of this user are entered. */
function isOwnFolder(path: string): boolean {
  const stats = attempt(() => statusOf(path));
  return stats?.isDirectory() === true && stats.uid === process.getuid?.();
}

const namesInOwn = (folder: string): string[] => (isOwnFolder(folder) ? listableNamesIn(folder) : []);

/** All the profiles of a user share the root. A folder counts under the first profile that has its session. */
export function listTempFolders(tempDir: string, pairs: readonly Pair[]): Leftover[] {
  const byId = once(() => groupBy(pairs, ({ main }) => main.id));
  const root = tempRootIn(tempDir);
  return namesInOwn(root).flatMap((project) =>
    namesInOwn(`${root}/${project}`).flatMap((id): Leftover | [] => {
      const path = `${root}/${project}/${id}`;
      if (idNamedBy(id) !== id || !isOwnFolder(path)) return [];
      const item = new LazyItem(path, `temp/${project}/${id}`, 'temp', 'folder');
      const profile = byId().get(id)?.[0].profile.name ?? 'default';
      return { profile, area: 'temp', id, cache: false, needsProof: true, item };
    }),
  );
}
