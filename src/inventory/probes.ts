import { groupBy, once } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { fileTree, type Tree } from '../model/files.js';
import type { Leftover, Probes } from '../model/inventory.js';
import { type Item, itemOf, mainCopy, type Session } from '../model/session.js';
import { repositoryAbove } from '../system/git.js';
import { fileAt, namesIn, readSmallFile, realPathOf, treeAt } from '../system/trees.js';
import { isVolatile, projectFolderFor } from '../agents/names.js';
import { ID_LENGTH } from '../model/ids.js';
import { digestOf } from '../agents/reading.js';
import type { ScanResult } from './scan-result.js';
import type { Directories } from './projects/folder-state.js';
import { borrowedSlot } from './vault/slots.js';

export interface ScanParts {
  sessions: readonly Session[];
  leftovers: readonly Leftover[];
  scanned: ReadonlyMap<string, ScanResult>;
  directories: Directories;
  compare: Probes['compare'];
}

export function probesFor({ sessions, leftovers, scanned, directories, compare }: ScanParts): Probes {
  const trees = new Map<string, Tree>();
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
    // A plan asks about two free paths for each session that it packs, so only what is there is kept.
    treeAt(path) {
      const tree = trees.get(path) ?? treeAt(path);
      if (tree) trees.set(path, tree);
      return tree;
    },
    namesIn: (folder) => attempt(() => (fileAt(folder)?.kind === 'link' ? undefined : namesIn(folder))),
    textAt: (path) => attempt(() => readSmallFile(path))?.toString(),
    folderFor: (directory) => projectFolderFor(realPathOf(directory)),
    memoryFolderOf(session) {
      const { directory, project, inNamedFolder } = session;
      const repository =
        directory === 'present' && project !== undefined && !inNamedFolder ? repositoryAbove(project) : undefined;
      return repository === undefined ? mainCopy(session).folder : projectFolderFor(repository);
    },
  };
}

/** A fork has no side folder of its own: it points into that of its parent, which may be only a leftover by now. */
function borrowedItemsAmong(sessions: readonly Session[], leftovers: readonly Leftover[]): Probes['borrowedItems'] {
  const inProfiles = once(() => sideFoldersAmong([...profileItemsOf(sessions, 'inProfile'), ...leftovers]));
  const inVault = once(() => sideFoldersAmong(profileItemsOf(sessions, 'inVault')));
  return (session, orInVault = false) =>
    session.borrows.flatMap((pointer): Item[] => {
      const parent = pointer.slice(0, ID_LENGTH);
      const lenders = [...(inProfiles().get(parent) ?? [])]
        .sort((a, b) => Number(b.profile === session.profile) - Number(a.profile === session.profile))
        .concat((orInVault && inVault().get(parent)) || []);
      const file = lenders.flatMap(({ item }) => item.files).find(({ path }) => path.endsWith(pointer));
      return file ? [itemOf(fileTree(file), borrowedSlot(session.id, pointer), 'borrowed')] : [];
    });
}

type ProfileItem = Pick<Leftover, 'profile' | 'item'>;

function profileItemsOf(sessions: readonly Session[], where: 'inProfile' | 'inVault'): ProfileItem[] {
  return sessions.flatMap((session) => session[where]?.items.map((item) => ({ profile: session.profile, item })) ?? []);
}

function sideFoldersAmong(items: readonly ProfileItem[]): Map<string, ProfileItem[]> {
  const sides = items.filter(({ item }) => item.role === 'side');
  return groupBy(sides, ({ item }) => item.path.slice(-ID_LENGTH));
}
