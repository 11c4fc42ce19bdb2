import { AGENTS } from '../agents/index.js';
import { NAMINGS } from '../agents/names.js';
import { groupBy } from '../model/collections.js';
import { attempt, UserError } from '../model/errors.js';
import { type Inventory, type Marker, NO_CLEANUP, NO_MARKER, type Profile, type Store } from '../model/inventory.js';
import { folderOf, isWithin } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { isWritable } from '../system/file-modes.js';
import { isSameFolder, realPathOf, statusOf } from '../system/trees.js';
import { archivesElsewhere } from './archive-markers.js';
import { candidatesFor } from './profile-folders.js';
import type { Candidate } from '../agents/listing.js';
import { plainStore } from '../model/slots.js';
import { presenceOf, type Surroundings } from './markers.js';
import { matchParts, openPart, partsIn } from './vault/parts.js';
import { LABEL_FILE } from './vault/slots.js';
import { otherWriterOf } from './vault/writers.js';

export function findStores(
  places: Places,
  policy: Policy,
  around: Surroundings,
  agents = policy.agents,
): Pick<Inventory, 'profiles' | 'vault'> & { ofOtherHosts: Profile[] } {
  const vault = findVault(places, policy, around);
  const { online, root } = vault;
  const matched = matchParts(
    candidatesFor(places, policy, agents),
    online ? partsIn(root, places.home, around.saved.observations.names.homes) : [],
  );
  const [profiles, ofOtherHosts]: [Profile[], Profile[]] = [[], []];
  for (const [candidate, part] of matched) {
    const path = `${root}/${part.name}`;
    const store = online ? openPart(path) : plainStore(path);
    const vaultLabel = { path: `${store.root}/${LABEL_FILE}`, exists: part.labelled !== undefined };
    const inVault = { vault: store, isVaultWritable: online && isWritable(store.projects), vaultLabel };
    const { host } = policy.profileOptions.get(candidate.name) ?? {};
    const described = agents.includes(candidate.agent)
      ? describeProfile(candidate, places, around)
      : leftOut(candidate);
    if (!policy.otherHosts?.has(candidate.name)) {
      profiles.push({
        ...described,
        ...inVault,
        ...(host !== undefined && { host, marker: withHome(described.marker, places) }),
      });
      continue;
    }
    ofOtherHosts.push({ ...described, ...inVault, host });
    // As after this machine was renamed, or made from a copy of the other.
    if (vaultLabel.exists) profiles.push({ ...leftOut(candidate), ...inVault });
  }
  for (const sharing of groupBy(profiles, (profile) => profile.store.projects).values()) {
    const holdsProjects = ({ path, store }: Profile): boolean => folderOf(store.projects) === path;
    const listed = sharing.filter((profile) => profile.availability === 'online');
    const primary = listed.find(holdsProjects) ?? listed.find((profile) => profile.vaultLabel.exists) ?? listed[0];
    for (const profile of listed) profile.primary = primary?.name ?? profile.name;
  }
  refuseNesting(root, [...profiles, ...ofOtherHosts]);
  return { profiles, ofOtherHosts, vault };
}

/** One that another machine writes to counts as offline, so nothing in it is planned on. */
function findVault(places: Places, policy: Policy, around: Surroundings): Inventory['vault'] {
  const { observations, tokens } = around.saved;
  const path = policy.vault ?? `${places.dataDir}/vault`;
  const presence = presenceOf(path, policy.vault === undefined, around);
  const root = presence.online ? realPathOf(path) : path;
  const otherWriter = presence.online ? otherWriterOf(root, tokens) : undefined;
  const online = presence.online && otherWriter === undefined;
  const marker = { ...presence.marker, otherWriter };
  return { online, root, marker, offlineSince: online ? undefined : observations.offlineSince[root] };
}

/** Other machines read from the marker which part of a recorded path is this one's home. */
function withHome(marker: Marker, { home }: Places): Marker {
  return marker.home === realPathOf(home) ? marker : { ...marker, newHome: realPathOf(home) };
}

function describeProfile(
  { name, path, agent, source }: Candidate,
  places: Places,
  around: Surroundings,
): Omit<Profile, 'vault' | 'vaultLabel'> {
  const { profiles: finder, cleanup } = AGENTS[agent];
  const usual = finder.isInUsualPlace(path, places);
  const { online, exists, marker } = presenceOf(path, usual || source === 'environment', around);
  const availability = source === 'vault' && !usual ? 'unlisted' : online ? 'online' : 'offline';
  const store: Store = online ? finder.open(path) : finder.describe(path);
  const hasSign = (sign: string): boolean => attempt(() => statusOf(`${store.root}/${sign}`)) !== undefined;
  return {
    name,
    agent,
    path,
    availability,
    offlineSince: online ? undefined : around.saved.observations.offlineSince[path],
    exists,
    writable: online && isWritable(store.root) && isWritable(store.projects),
    active:
      online && isSameFolder(path, places.variables[finder.variable] ?? NAMINGS[agent].defaultProfileIn(places.home)),
    clientHasRun: source !== 'declared' || usual || (online && finder.hasRun(hasSign)),
    primary: name,
    store,
    marker,
    archivesElsewhere: online ? archivesElsewhere(store, around.saved) : [],
    cleanup: (online ? cleanup?.settingOf(store.root, around.saved) : undefined) ?? NO_CLEANUP,
    blindSpots: [],
  };
}

/** Its folder is not touched. It is there for its part of the vault, and so that rules may name it. */
function leftOut({ name, path, agent }: Candidate): Omit<Profile, 'vault' | 'vaultLabel'> {
  return {
    name,
    agent,
    path,
    availability: 'unlisted',
    isLeftOut: true,
    offlineSince: undefined,
    exists: false,
    writable: false,
    active: false,
    primary: name,
    store: AGENTS[agent].profiles.describe(path),
    marker: NO_MARKER,
    cleanup: NO_CLEANUP,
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
