import { groupBy, memoize, once } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { fileTree } from '../model/files.js';
import type { Leftover, Probes } from '../model/inventory.js';
import { borrowedSlot, type Item, mainCopy, type Session } from '../model/session.js';
import { type Directories, repositoryAbove } from './directories.js';
import { encodeProject, ID_LENGTH, isVolatile } from './layout.js';
import type { ScanResult } from './transcript/continuation.js';
import { digestOf } from './transcript/reading.js';
import { readSmallFile, realPathOf, treeAt } from './trees.js';

export interface Findings {
  sessions: readonly Session[];
  leftovers: readonly Leftover[];
  scanned: ReadonlyMap<string, ScanResult>;
  directories: Directories;
  compare: Probes['compare'];
}

export function probesFor({ sessions, leftovers, scanned, directories, compare }: Findings): Probes {
  return {
    compare,
    isVolatile,
    resolveProject: directories.resolveProject,
    borrowedItems: borrowedItemsAmong(sessions, leftovers),
    factsDigest({ path }) {
      const result = scanned.get(path);
      return result && 'reading' in result ? digestOf(result.reading) : undefined;
    },
    secretsIn: () => undefined,
    treeAt: memoize(treeAt),
    textAt: (path) => attempt(() => readSmallFile(path))?.toString(),
    folderFor: (directory) => encodeProject(realPathOf(directory)),
    memoryFolderOf(session) {
      const repository =
        session.directory === 'present' && session.project !== undefined ? repositoryAbove(session.project) : undefined;
      return repository === undefined ? mainCopy(session).folder : encodeProject(repository);
    },
  };
}

/** A fork has no side folder of its own: it points into that of its parent, which may be only a leftover by now. */
function borrowedItemsAmong(sessions: readonly Session[], leftovers: readonly Leftover[]): Probes['borrowedItems'] {
  const sideFolders = once(() => {
    const items = [
      ...sessions.flatMap(({ profile, inProfile }) => inProfile?.items.map((item) => ({ profile, item })) ?? []),
      ...leftovers,
    ];
    const sides = items.filter(({ item }) => item.role === 'side');
    return groupBy(sides, ({ item }) => item.path.slice(-ID_LENGTH));
  });
  return (session) =>
    session.borrows.flatMap((pointer): Item[] => {
      const lenders = sideFolders().get(pointer.slice(0, ID_LENGTH)) ?? [];
      const lender = lenders.find(({ profile }) => profile === session.profile) ?? lenders[0];
      const file = lender?.item.files.find(({ path }) => path.endsWith(pointer));
      return file ? [{ ...fileTree(file), slot: borrowedSlot(session.id, pointer), role: 'borrowed' }] : [];
    });
}
