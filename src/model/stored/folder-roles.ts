// The folders that the paths of a log or trash record lie in, each under a role that outlasts a move.
import { isWithin } from '../paths.js';

/** By role: `home`, `state` (the folder of pins and other records), `trash`, `vault`, `profiles`, and `profile/NAME`, `projects/NAME` and `settings/NAME`. */
export type FolderRoles = Readonly<Record<string, string>>;

export function rolesHolding(paths: readonly string[], folders: FolderRoles): FolderRoles {
  return Object.fromEntries(Object.entries(folders).filter(([, it]) => paths.some((path) => isWithin(path, it))));
}
