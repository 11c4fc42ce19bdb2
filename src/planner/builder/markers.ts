// A marker tells a store from an empty mount point. It is written before anything else goes there, and is checked again
// just before each action that writes there.
import { labelVaultPart, markProfile, markVault, presenceGuards } from '../../actions/folder-markers.js';
import type { Inventory, Marker, Profile } from '../../model/inventory.js';
import { isPackPath, isWithin } from '../../model/paths.js';
import type { Draft } from '../../model/plan.js';
import { destinationOf, type Guard, pathsChangedBy } from '../../model/step.js';
import type { PlanInput } from '../../rules/world.js';

export interface MarkedStore {
  folders: string[];
  marker: Marker;
  /** The positions of the drafts that write its marker or its label. */
  markedAt: number[];
}

/** A `projects/` that several profiles share counts as that of the one which lists its sessions. */
const foldersOf = ({ name, primary, store }: Profile): string[] =>
  name === primary ? [store.root, store.projects] : [store.root];

function writesIn(folders: readonly string[], { steps }: Draft): boolean {
  return steps.some((step) => {
    const path = destinationOf(step);
    return path !== undefined && folders.some((folder) => isWithin(path, folder));
  });
}

/** The marks that go in front of the drafts. With `onlyNeeded`, just those of the stores that the drafts write to. */
export function planMarkers(
  drafts: readonly Draft[],
  { inventory, policy, backups }: PlanInput,
  onlyNeeded: boolean,
): Draft[] {
  const writersIn = (...folders: string[]): Draft[] => drafts.filter((draft) => writesIn(folders, draft));
  const profiles = inventory.profiles.filter(
    (it) => it.availability === 'online' && it.primary === it.name && policy.agents.includes(it.agent),
  );
  const marksVault = inventory.vault.online && (!onlyNeeded || writersIn(inventory.vault.root).length > 0);
  const marks = profiles.flatMap((profile) => {
    const isMarked = (profile.exists && profile.writable && !onlyNeeded) || writersIn(...foldersOf(profile)).length > 0;
    const vaulting = writersIn(profile.vault.root);
    const hasPacks =
      vaulting.some(({ steps }) => steps.some((step) => isPackPath(destinationOf(step) ?? ''))) ||
      (!onlyNeeded && inventory.sessions.some((it) => it.inVault?.pack && it.profile === profile.name));
    return [
      isMarked ? markProfile(profile, backups.has(profile.name), inventory) : undefined,
      vaulting.length > 0 || hasPacks ? labelVaultPart(profile, inventory, hasPacks) : undefined,
    ];
  });
  return [marksVault ? markVault(inventory) : undefined, ...marks].filter((mark) => mark !== undefined);
}

/** Gives the function that finds the profiles, and their parts of the vault, that one of the drafts writes to. */
export function markedStores(
  drafts: readonly Draft[],
  { profiles, vault }: Inventory,
): (draft: Draft) => MarkedStore[] {
  const marks = drafts.flatMap(({ type, steps }, at) => (type === 'mark' ? { at, paths: pathsChangedBy(steps) } : []));
  const storeOf = (folders: string[], marker: Marker, label?: string): MarkedStore => {
    const isItsRecord = (path: string): boolean => [marker.path, marker.recordPath, label].includes(path);
    return { folders, marker, markedAt: marks.flatMap(({ at, paths }) => (paths.some(isItsRecord) ? at : [])) };
  };
  const stores = profiles.flatMap((profile) => [
    storeOf([profile.vault.root], vault.marker, profile.vaultLabel.path),
    storeOf(foldersOf(profile), profile.marker),
  ]);
  return (draft) => (draft.type === 'mark' ? [] : stores.filter(({ folders }) => writesIn(folders, draft)));
}

export function withPresenceGuards(guards: readonly Guard[], stores: readonly MarkedStore[]): readonly Guard[] {
  return stores
    .flatMap(({ marker }) => presenceGuards(marker))
    .reduce(
      (all, guard) => (all.some((it) => it.check === 'exists' && it.path === guard.path) ? all : [...all, guard]),
      guards,
    );
}
