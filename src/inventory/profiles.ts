import { readdirSync } from 'node:fs';
import { groupBy } from '../model/collections.js';
import { attempt, unlessMissing, UserError } from '../model/errors.js';
import { inTodaysHome } from '../model/homes.js';
import type { Inventory, Profile, Store } from '../model/inventory.js';
import { isWithin } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { realPathOf, statusOf } from '../system/trees.js';
import { SIGNS_OF_THE_CLIENT } from './claude/places.js';
import { type Candidate, discoverProfiles, freeName, isInUsualPlace, isSameFolder } from './claude/profile-folders.js';
import { isWritable, readCleanupSetting } from './claude/settings.js';
import { absentStore, openStore } from './claude/store.js';
import { presenceOf, readRecord, type Surroundings } from './markers.js';

const LABEL_FILE = 'profile.json';

/** A profile's folder in the vault. Its label names the profile by path, so that renaming a profile loses nothing. */
interface Part {
  name: string;
  labelled: string | undefined;
}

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
    const holdsProjects = ({ path, store }: Profile): boolean => store.projects === `${path}/projects`;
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
  const unread = { path: `${path}/settings.json`, exists: false, written: null, recordPath: '' };
  return {
    name,
    path,
    availability,
    offlineSince: online ? undefined : around.saved.observations.offlineSince[path],
    exists,
    writable: online && isWritable(store.root) && isWritable(store.projects),
    active: online && isSameFolder(path, places.activeProfileDir ?? `${places.home}/.claude`),
    clientHasRun: source !== 'declared' || usual || (online && SIGNS_OF_THE_CLIENT.some(hasSign)),
    primary: name,
    store,
    marker,
    cleanup: online
      ? readCleanupSetting(store.root, around.saved)
      : { ...unread, days: undefined, formerDays: undefined, obstacle: 'the profile is offline' },
    blindSpots: [],
  };
}

function partsIn(vault: string, home: string, formerHomes: readonly string[]): Part[] {
  const entries = unlessMissing(() => readdirSync(vault, { withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => {
      const path = readRecord(`${vault}/${name}/${LABEL_FILE}`)?.path;
      return { name, labelled: typeof path === 'string' ? inTodaysHome(path, formerHomes, home) : undefined };
    });
}

/** Gives each profile its part: by label, else by name, else a new one. A labelled part left over is a profile too. */
function matchParts(candidates: readonly Candidate[], parts: readonly Part[]): [Candidate, Part][] {
  const free = new Set(parts);
  const taken = [...parts];
  const claim = (fits: (part: Part) => boolean): Part | undefined => {
    const part = [...free].find(fits);
    if (part) free.delete(part);
    return part;
  };
  const byLabel = candidates.map(({ path }) => claim((part) => part.labelled === path));
  const matched = candidates.map((candidate, at): [Candidate, Part] => {
    // Two values of CLAUDE_CONFIG_DIR may well end in the same name.
    const byName = (part: Part): boolean =>
      part.name === candidate.name && (candidate.source !== 'environment' || part.labelled === undefined);
    const part = byLabel[at] ?? claim(byName) ?? { name: freeName(candidate.name, taken), labelled: undefined };
    taken.push(part);
    return [candidate, part];
  });
  for (const part of free) {
    const name = freeName(
      part.name,
      matched.map(([candidate]) => candidate),
    );
    if (part.labelled !== undefined) matched.push([{ name, path: part.labelled, source: 'vault' }, part]);
  }
  return matched;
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
