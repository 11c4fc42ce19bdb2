// What the client writes outside its profiles: a temp folder for each session, and logs. All profiles of a user share both.
import { groupBy, once, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { Leftover, Profile, SharedFolders, Store } from '../../model/inventory.js';
import type { Places } from '../../model/places.js';
import { handoffTargets, type Policy } from '../../model/policy.js';
import { listableEntriesIn, realPathOf, statusOf } from '../../system/trees.js';
import type { Pair } from '../listing.js';
import { tempDirOf, userCacheDirOf } from './environment.js';
import { LAYOUT, type LayoutRow, recognise } from './layout.js';
import { itemAt } from './listing.js';
import { isForeignName } from '../../model/foreign-names.js';

const tempRootOf = (places: Places): string => `${realPathOf(tempDirOf(places))}/claude-${process.getuid?.() ?? 0}`;

/** Anybody can make a name in the system's temp folder, so only real folders of this user are entered. */
function isOwnFolder(path: string): boolean {
  const stats = attempt(() => statusOf(path));
  return stats?.isDirectory() === true && stats.uid === process.getuid?.();
}

export function sharedFoldersOf(places: Places, profiles: readonly Profile[], policy: Policy): SharedFolders {
  const used = profiles.filter((it) => it.availability === 'online' && it.exists && it.clientHasRun !== false);
  // A run may create a backup, or mark a profile as one. Neither may change whose period the folders go by.
  const targets = handoffTargets(policy);
  const working = used.filter(({ name, marker }) => !marker.backup && !targets.includes(name));
  const isDefault = ({ name }: Profile): boolean => name === 'default';
  const own = (path: string): string | undefined => (isOwnFolder(path) ? path : undefined);
  const [temp, log] = [tempRootOf(places), `${realPathOf(userCacheDirOf(places))}/claude-cli-nodejs`];
  return {
    profile: (working.find(isDefault) ?? working[0] ?? used.find(isDefault))?.primary,
    paths: [temp, log],
    temp: own(temp),
    log: own(log),
  };
}

/** A temp folder counts under the first profile that has its session. */
export function listSharedFolders(shared: SharedFolders, pairs: readonly Pair[]): Leftover[] {
  const byId = once(() => groupBy(pairs, ({ main }) => main.id));
  const listRow = (row: LayoutRow, role: 'temp' | 'log', root: string): Leftover[] =>
    foldersFitting(row.folder.split('/'), root).flatMap((folder) =>
      listableEntriesIn(folder).flatMap((entry): Leftover | [] => {
        const found = entry.isSymbolicLink() ? undefined : recognise([row], entry.name, entry.isDirectory());
        if (!found || isForeignName(entry.name)) return [];
        const id = found.key;
        const item = itemAt(folder, entry, `${role}${folder.slice(root.length)}/${entry.name}`, role);
        if (entry.isDirectory() && !isOwnFolder(item.path)) return [];
        return {
          profile: byId().get(id ?? '')?.[0].profile.name ?? shared.profile ?? 'default',
          area: role === 'temp' ? 'temp' : 'claude-cli-nodejs',
          id,
          cache: row.expires === 'cache',
          governed: true,
          needsProof: id !== undefined,
          item,
        };
      }),
    );
  return LAYOUT.flatMap((row) => {
    const root = row.root && shared[row.root];
    return row.root && root !== undefined ? listRow(row, row.root, root) : [];
  });
}

/** Each part is a name, or the start of one followed by `*`. */
function foldersFitting([part, ...deeper]: readonly string[], parent: string): string[] {
  if (part === undefined) return [parent];
  const names = part.endsWith('*')
    ? listableEntriesIn(parent).flatMap(({ name }) => (name.startsWith(part.slice(0, -1)) ? name : []))
    : [part];
  const folders = names.sort().map((name) => `${parent}/${name}`);
  return folders.filter(isOwnFolder).flatMap((folder) => foldersFitting(deeper, folder));
}

export function cleanedFolders(stores: readonly Store[], places: Places): string[] {
  const tops = unique(LAYOUT.map(({ folder }) => folder.replace(/\/.*/, ''))).filter((name) => name !== '');
  const inStores = stores.flatMap(({ root, projects }) => [projects, ...tops.map((name) => `${root}/${name}`)]);
  return [tempRootOf(places), ...inStores];
}
