// Every file on an unplugged disk seems to be missing, which must not pass for "nothing to take back".
import { Directories } from '../inventory/projects/folder-state.js';
import { memoize } from '../model/collections.js';
import type { Inventory, Marker } from '../model/inventory.js';
import { folderOf, isWithin } from '../model/paths.js';
import type { Action } from '../model/plan.js';
import { destinationOf, pathsChangedBy, subjectOf } from '../model/step.js';
import type { IntentRecord, RunRecord } from '../model/stored/audit.js';
import { MARKER_FILE } from '../model/stored/records.js';
import { Mounts } from '../system/mounts.js';
import { exists } from '../system/trees.js';

export function disksOf(
  { profiles, vault }: Pick<Inventory, 'profiles' | 'vault'>,
  actions: readonly Action[],
): RunRecord['disks'] {
  const changed = new Set(actions.flatMap(({ steps }) => pathsChangedBy(steps)));
  const proofOf = (root: string, { file, path }: Marker): string => (file && !changed.has(path) ? path : root);
  const disks = vault.online ? { [vault.root]: proofOf(vault.root, vault.marker) } : {};
  for (const { availability, store, marker } of profiles) {
    if (availability !== 'online') continue;
    disks[store.root] = proofOf(store.root, marker);
    if (!isWithin(store.projects, store.root)) disks[store.projects] = store.projects;
  }
  for (const { type, steps } of actions) {
    const folder = type === 'export' && steps[0] ? folderOf(subjectOf(steps[0])) : undefined;
    if (folder !== undefined)
      disks[folder] ??= exists(`${folder}/${MARKER_FILE}`) ? `${folder}/${MARKER_FILE}` : folder;
  }
  return Object.fromEntries(Object.entries(disks).filter(([, proof]) => exists(proof)));
}

/** Gives a function that throws for an action on a disk that is away now. */
export function diskCheck({ disks }: RunRecord): (intent: IntentRecord) => void {
  const { mayTouch } = new Directories('/', new Mounts());
  const isHere = memoize((proof: string) => mayTouch(proof) && exists(proof));
  return ({ steps }) => {
    const paths = steps.flatMap((step) => [subjectOf(step), destinationOf(step) ?? subjectOf(step)]);
    for (const [root, proof] of Object.entries(disks)) {
      if (paths.some((path) => isWithin(path, root)) && !isHere(proof)) throw new Offline(`${root} is offline`);
    }
  };
}

export class Offline extends Error {}
