import { groupBy } from '../model/collections.js';
import { attempt, UserError } from '../model/errors.js';
import type { Inventory, Profile, Store } from '../model/inventory.js';
import { isWithin } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { isWritable } from '../system/file-modes.js';
import { realPathOf, statusOf } from '../system/trees.js';
import { hasClientRun } from '../agents/claude/layout.js';
import { type Candidate, discoverProfiles, isInUsualPlace, isSameFolder } from '../agents/claude/profile-folders.js';
import { readCleanupSetting } from '../agents/claude/cleanup/settings.js';
import { defaultProfileIn, PROJECTS, SETTINGS_FILE } from '../agents/claude/slots.js';
import { absentStore, openStore } from '../agents/claude/store.js';
import { presenceOf, type Surroundings } from './markers.js';
import { matchParts, partsIn } from './vault/parts.js';
import { LABEL_FILE } from './vault/slots.js';

export function findStores(
  places: Places,
  policy: Policy,
  around: Surroundings,
): Pick<Inventory, 'profiles' | 'vault'> {
  const vaultPath = policy.vault ?? `${places.dataDir}/vault`;
  const { online, marker } = presenceOf(vaultPath, policy.vault === undefined, around);
  const root = online ? realPathOf(vaultPath) : vaultPath;
  const vault = {
    online,
    root,
    marker,
    offlineSince: online ? undefined : around.saved.observations.offlineSince[root],
  };

  const matched = matchParts(
    discoverProfiles(places, policy.profiles),
    online ? partsIn(root, places.home, around.saved.observations.names.homes) : [],
  );
  const profiles = matched.map(([candidate, part]) => {
    const path = `${root}/${part.name}`;
    const store = online ? openStore(path, true) : absentStore(path, undefined, true);
    const vaultLabel = { path: `${store.root}/${LABEL_FILE}`, exists: part.labelled !== undefined };
    return { ...describeProfile(candidate, places, around), vault: store, vaultLabel };
  });
  for (const sharing of groupBy(profiles, (profile) => profile.store.projects).values()) {
    const holdsProjects = ({ path, store }: Profile): boolean => store.projects === `${path}/${PROJECTS}`;
    const listed = sharing.filter((profile) => profile.availability === 'online');
    const primary = listed.find(holdsProjects) ?? listed.find((profile) => profile.vaultLabel.exists) ?? listed[0];
    for (const profile of listed) profile.primary = primary?.name ?? profile.name;
  }
  refuseNesting(root, profiles);
  return { profiles, vault };
}

function describeProfile(
  { name, path, source }: Candidate,
  places: Places,
  around: Surroundings,
): Omit<Profile, 'vault' | 'vaultLabel'> {
  const usual = isInUsualPlace(path, places);
  const { online, exists, marker } = presenceOf(path, usual || source === 'environment', around);
  const availability = source === 'vault' && !usual ? 'unlisted' : online ? 'online' : 'offline';
  const store: Store = online ? openStore(path) : absentStore(path);
  const hasSign = (sign: string): boolean => attempt(() => statusOf(`${store.root}/${sign}`)) !== undefined;
  const unread = { path: `${path}/${SETTINGS_FILE}`, exists: false, written: null, recordPath: '' };
  return {
    name,
    path,
    availability,
    offlineSince: online ? undefined : around.saved.observations.offlineSince[path],
    exists,
    writable: online && isWritable(store.root) && isWritable(store.projects),
    active: online && isSameFolder(path, places.activeProfileDir ?? defaultProfileIn(places.home)),
    clientHasRun: source !== 'declared' || usual || (online && hasClientRun(hasSign)),
    primary: name,
    store,
    marker,
    cleanup: online
      ? readCleanupSetting(store.root, around.saved)
      : { ...unread, days: undefined, formerDays: undefined, obstacle: 'the profile is offline' },
    blindSpots: [],
  };
}

/** A store inside another would be taken for that one's files. */
function refuseNesting(vault: string, profiles: readonly Profile[]): void {
  for (const { name, store } of profiles) {
    if (isWithin(store.root, vault) || isWithin(vault, store.root)) {
      throw new UserError(`the vault (${vault}) and the profile "${name}" (${store.root}) overlap: move one of them`);
    }
    const outer = profiles.find((other) => isWithin(store.root, other.store.projects));
    if (outer) throw new UserError(`the profile "${name}" is inside the projects of "${outer.name}": move it out`);
  }
}
