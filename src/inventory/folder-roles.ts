import { EVERY_AGENT } from '../agents/index.js';
import type { Inventory } from '../model/inventory.js';
import { type Places, recordsDirOf } from '../model/places.js';
import type { FolderRoles } from '../model/stored/folder-roles.js';
import { realPathOf } from '../system/trees.js';

/** Today's folders. A profile that only a label in the vault names is left out: it may be in a former home. */
export function folderRolesOf({ profiles, vault }: Pick<Inventory, 'profiles' | 'vault'>, places: Places): FolderRoles {
  const folders: Record<string, string> = {
    home: realPathOf(places.home),
    state: realPathOf(recordsDirOf(places)),
    trash: realPathOf(`${places.dataDir}/trash`),
    vault: vault.root,
  };
  for (const { profiles: finder } of EVERY_AGENT)
    if (finder.homeOfNamed) folders.profiles = realPathOf(finder.homeOfNamed(places));
  for (const { name, availability, store, cleanup } of profiles) {
    if (availability === 'unlisted') continue;
    folders[`profile/${name}`] = store.root;
    folders[`projects/${name}`] = store.projects;
    if (cleanup.path !== '') folders[`settings/${name}`] = cleanup.path;
  }
  return folders;
}
