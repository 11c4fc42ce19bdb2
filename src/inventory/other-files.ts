// The files that are neither a session's nor a leftover.
import { readdirSync } from 'node:fs';
import { listOf } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { Tree } from '../model/files.js';
import type { Inventory, Store } from '../model/inventory.js';
import type { FileKind } from '../model/outputs/report.js';
import { isWithin } from '../model/paths.js';
import { treeAt } from '../system/trees.js';

/** All that is in a store, but for what is at or below the paths in `known`. */
export function restOf({ root, projects }: Pick<Store, 'root' | 'projects'>, known: ReadonlySet<string>): Tree[] {
  const visit = (path: string, isFolder: boolean): Tree[] => {
    const entries = isFolder ? attempt(() => readdirSync(path, { withFileTypes: true })) : undefined;
    // The tree of a folder that cannot be listed says why.
    if (!entries) return listOf(treeAt(path));
    return entries.flatMap((entry) => {
      const child = `${path}/${entry.name}`;
      return known.has(child) ? [] : visit(child, entry.isDirectory());
    });
  };
  return (isWithin(projects, root) ? [root] : [root, projects]).flatMap((folder) => visit(folder, true));
}

export interface Outside {
  /** The one that it is counted under. */
  profile: string | undefined;
  kind: FileKind;
  tree: Tree;
}

/** What the client has written outside the profiles, but for what is at or below the paths in `known`. */
export function restOutsideProfiles(
  { sharedFolders, agentWorktrees }: Inventory,
  known: ReadonlySet<string>,
): Outside[] {
  const restIn = (root: string | undefined, kind: FileKind): Outside[] =>
    (root === undefined ? [] : restOf({ root, projects: root }, known)).map((tree) => ({
      profile: sharedFolders?.profile,
      kind,
      tree,
    }));
  return [
    ...restIn(sharedFolders?.temp, 'temp'),
    ...restIn(sharedFolders?.log, 'logs'),
    ...(agentWorktrees?.() ?? []).map(({ profile, tree }): Outside => ({ profile, kind: 'worktrees', tree })),
  ];
}
