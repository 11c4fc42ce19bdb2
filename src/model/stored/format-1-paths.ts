// Version 0.1 stored no folders. For its records they are inferred from the shapes of the paths.
import { unique } from '../collections.js';
import { isWithin } from '../paths.js';
import { destinationOf, pathsChangedBy, subjectOf } from '../step.js';
import type { LoggedRun } from './audit.js';
import type { FolderRoles } from './folder-roles.js';
import type { TrashEntry } from './trash.js';

const IN_A_HOME = /^.+(?=\/(?:\.claude|\.local\/share\/sessionctl\/vault)$)/;
const OWN_FOLDERS = {
  state: /^.*\/sessionctl(?=\/(?:aliases|cleanup|marked)\/[^/]+\.json$)/,
  trash: /^.*\/trash(?=\/\d{4}-\d\d-\d\dT[\d.]+Z-[0-9a-f]{8}(?:\/|$))/,
  vault: /^.*\/sessionctl\/vault(?=\/|$)/,
};
const STORE_OF_SESSION = /^.*(?=\/projects\/[^/]+\/[0-9a-f]{8}-[0-9a-f-]{27})/;

function ownFoldersIn(paths: readonly string[], formerHomes: readonly string[]): Record<string, string> {
  const folders: Record<string, string> = {};
  const [home] = formerHomes
    .filter((folder) => paths.some((path) => isWithin(path, folder)))
    .sort((a, b) => b.length - a.length);
  if (home !== undefined) folders.home = home;
  for (const [role, shape] of Object.entries(OWN_FOLDERS)) {
    const folder = paths.find((path) => shape.test(path))?.match(shape)?.[0];
    if (folder !== undefined) folders[role] = folder;
  }
  return folders;
}

const storesOf = (paths: readonly string[]): string[] =>
  unique(paths.flatMap((it) => STORE_OF_SESSION.exec(it)?.[0] ?? []));

export function foldersOfOldEntry({ paths, session, action }: TrashEntry, formerHomes: readonly string[]): FolderRoles {
  const origins = paths.map(({ from }) => from);
  const folders = ownFoldersIn(origins, formerHomes);
  const [root, other] = storesOf(origins.filter((path) => !OWN_FOLDERS.vault.test(path)));
  const isFromVault =
    action === 'release' || origins.some((path) => path.endsWith(`/archived/${session?.id ?? ''}.json`));
  // What a handoff replaced came from its target, while the entry names its source.
  if (session && root !== undefined && other === undefined && !isFromVault && action !== 'handoff')
    folders[`profile/${session.profile}`] = root;
  return folders;
}

export function foldersOfOldRun({ disks, actions }: LoggedRun, formerHomes: readonly string[]): FolderRoles {
  const roots = Object.keys(disks);
  const folders = ownFoldersIn([...roots, ...actions.flatMap(({ steps }) => pathsChangedBy(steps))], formerHomes);
  const name = (profile: string | undefined, paths: readonly string[]): void => {
    const root = storesOf(paths).find((it) => roots.includes(it));
    if (profile !== undefined && root !== undefined) folders[`profile/${profile}`] = root;
  };
  for (const { action, profile, to, steps } of actions) {
    const copies = steps.filter(({ op }) => op === 'copy');
    if (to === undefined) name(profile, pathsChangedBy(steps));
    else if (action === 'handoff') {
      name(profile, copies.map(subjectOf));
      name(
        to,
        copies.flatMap((step) => destinationOf(step) ?? []),
      );
    }
  }
  // A store whose profile is not known is still found if it has not moved.
  for (const root of roots) folders[`unnamed/${root}`] = root;
  return folders;
}

/** The home that a default profile or a default vault was in. */
export const homeOfOldStore = (store: string): string | undefined => IN_A_HOME.exec(store)?.[0];
