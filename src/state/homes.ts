// The homes that this state folder has served, so that a path from before a move can be recognised.
import { existsSync } from 'node:fs';
import { NAMINGS } from '../agents/names.js';
import { DEFAULT_AGENT } from '../model/agents.js';
import { isRecord, unique } from '../model/collections.js';
import { isWithin } from '../model/paths.js';
import type { Places } from '../model/places.js';
import { homeOfOldStore } from '../model/stored/format-1-paths.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { realPathOrThrow } from '../system/trees.js';
import { newestHeader } from './audit-reader.js';

export const HOMES_FILE = 'homes.json';

const spellingsOf = (home: string): string[] => unique([home, realPathOrThrow(home)]);

/** `record` is the content of the homes file. */
export function formerHomesIn(record: Record<string, unknown> | undefined, places: Places): string[] {
  const homes = Array.isArray(record?.homes) ? record.homes.map(String) : homesOfOldState(places);
  const own = spellingsOf(places.home);
  return homes.filter((home) => home !== '/' && !own.includes(home));
}

/** Version 0.1 kept no list, but its last run names the default profile, and its observations the vault. */
function homesOfOldState({ stateDir, dataDir, home }: Places): string[] {
  const vaults = readRecordFile(`${stateDir}/observations.json`)?.vaults;
  const stores = [newestHeader(stateDir)?.disks, vaults].flatMap((it) => (isRecord(it) ? Object.keys(it) : []));
  const here = [home, NAMINGS[DEFAULT_AGENT].defaultProfileIn(home), dataDir].map(realPathOrThrow);
  const elsewhere = stores.filter((store) => !here.some((folder) => isWithin(store, folder)));
  if (stores.some((store) => store === here[1])) return [];
  const homes = elsewhere.flatMap((store) => homeOfOldStore(store) ?? []);
  return homes.sort((a, b) => a.length - b.length).slice(0, 1);
}

export function noteHome(formerHomes: readonly string[], { stateDir, home }: Places): void {
  const path = `${stateDir}/${HOMES_FILE}`;
  const homes = [...formerHomes, ...spellingsOf(home)];
  if (!existsSync(path) || String(readRecordFile(path)?.homes) !== String(homes)) writeRecordFile(path, { homes });
}
