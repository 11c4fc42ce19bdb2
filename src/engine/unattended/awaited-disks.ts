import { presenceOf } from '../../inventory/markers.js';
import { Directories } from '../../inventory/projects/folder-state.js';
import type { OwnPlaces } from '../../model/places.js';
import { loadSavedState } from '../../state/saved-state.js';
import { Mounts } from '../../system/mounts.js';

/** Whether any of the folders is online again. It uses the test that a scan uses, so that an empty mount point starts no run and a dead network mount stalls nothing. */
export function isAnyBack(folders: readonly string[], places: OwnPlaces): boolean {
  if (folders.length === 0) return false;
  const around = { saved: loadSavedState(places, Date.now()), directories: new Directories(places.home, new Mounts()) };
  return folders.some((folder) => presenceOf(folder, false, around).online);
}
