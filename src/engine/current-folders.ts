// Where the profiles and the vault are now, for translating the paths that the log and the trash recorded.
import { existsSync } from 'node:fs';
import { folderRolesOf } from '../inventory/folder-roles.js';
import { findStores } from '../inventory/profiles.js';
import { Directories } from '../inventory/projects/folder-state.js';
import { USUAL_PROFILES } from '../model/agents.js';
import type { Inventory, Profile } from '../model/inventory.js';
import type { Places } from '../model/places.js';
import type { Today } from '../model/stored/relocation.js';
import { loadSavedState } from '../state/saved-state.js';
import { formerHomesOf } from '../state/homes.js';
import { Mounts } from '../system/mounts.js';
import type { Context } from './context.js';

type Stores = Pick<Inventory, 'profiles' | 'vault'>;

function foldersOf(stores: Stores, places: Places): Today {
  return { folders: folderRolesOf(stores, places), formerHomes: formerHomesOf(places) };
}

/** A profile whose folder is gone, and that only the vault remembers, may have been renamed. It is not made again. */
export function todayOf({ profiles, vault }: Stores, { places, policy }: Pick<Context, 'places' | 'policy'>): Today {
  const isKnown = ({ name, agent, exists, availability }: Profile): boolean =>
    exists || availability !== 'online' || name === USUAL_PROFILES[agent] || policy.profiles.has(name);
  return foldersOf({ profiles: profiles.filter(isKnown), vault }, places);
}

/** A run is taken back where it worked, as long as that folder is there, whatever the policy says by now. */
export function todayForRecovery({ places, policy }: Context): Today {
  const saved = loadSavedState(places, Date.now());
  const directories = new Directories(places.home, new Mounts());
  return {
    ...foldersOf(findStores(places, policy, { saved, directories }), places),
    serves: (folder) => !directories.mayTouch(folder) || existsSync(folder),
  };
}
