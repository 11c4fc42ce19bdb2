import { memoize, once } from '../model/collections.js';
import { MANIFEST_FILE } from '../model/stored/records.js';
import { timeOfTrashFolder, type TrashEntry, type TrashIndex, type TrashManifest } from '../model/stored/trash.js';
import { namesIn } from '../system/trees.js';
import { readRecordFile } from './record-files.js';

/** The trash is its own index: `<run's folder>/<action's number>/entry.json` says what lies beside it. Each is read once. */
export function openTrash(root: string): TrashIndex {
  const runs = once(() => namesIn(root));
  const entriesIn = memoize((runFolder: string): TrashEntry[] =>
    namesIn(runFolder).flatMap((name) => {
      const folder = `${runFolder}/${name}`;
      const manifest = name.startsWith('.') ? undefined : readRecordFile('trashEntry', `${folder}/${MANIFEST_FILE}`);
      return manifest ? [{ ...(manifest as TrashManifest), folder }] : [];
    }),
  );
  return {
    root,
    entries: (before = Infinity) =>
      runs().flatMap((name) => (timeOfTrashFolder(name) < before ? entriesIn(`${root}/${name}`) : [])),
  };
}
