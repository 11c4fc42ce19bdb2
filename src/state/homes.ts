// The homes that this installation has served, so that a path from before a move can be recognised.
import { NAMINGS } from '../agents/names.js';
import { DEFAULT_AGENT } from '../model/agents.js';
import { unique } from '../model/collections.js';
import { isWithin } from '../model/paths.js';
import type { OwnPlaces } from '../model/places.js';
import { homeOfOldStore } from '../model/stored/format-1-paths.js';
import { realPathOrThrow } from '../system/trees.js';
import { newestHeader } from './audit-reader.js';
import type { Lock } from './lock.js';
import { StateReader, updateState } from './store.js';

const spellingsOf = (home: string): string[] => unique([home, realPathOrThrow(home)]);

export function formerHomesOf(places: OwnPlaces, reader = new StateReader(places)): string[] {
  const homes = reader.read('homes')?.homes ?? homesOfOldState(places, reader);
  const own = spellingsOf(places.home);
  return homes.filter((home) => home !== '/' && !own.includes(home));
}

/** Version 0.1 kept no list, but its last run names the default profile, and its observations the vault. */
function homesOfOldState({ stateDir, dataDir, home }: OwnPlaces, reader: StateReader): string[] {
  const vaults = reader.read('observations')?.vaults;
  const stores = [newestHeader(stateDir)?.disks, vaults].flatMap((it) => Object.keys(it ?? {}));
  const here = [home, NAMINGS[DEFAULT_AGENT].defaultProfileIn(home), dataDir].map(realPathOrThrow);
  const elsewhere = stores.filter((store) => !here.some((folder) => isWithin(store, folder)));
  if (stores.some((store) => store === here[1])) return [];
  const homes = elsewhere.flatMap((store) => homeOfOldStore(store) ?? []);
  return homes.sort((a, b) => a.length - b.length).slice(0, 1);
}

export function noteHome(places: OwnPlaces, lock: Lock): void {
  updateState({ places, lock }, 'homes', () => ({ homes: [...formerHomesOf(places), ...spellingsOf(places.home)] }));
}
