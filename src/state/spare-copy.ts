// A copy, in the data folder, of the records whose loss would change what runs do. People delete state folders.
import { existsSync } from 'node:fs';
import { isRecord } from '../model/collections.js';
import type { Places } from '../model/places.js';
import { PINS_FOLDER } from '../model/stored/pins.js';
import { readRecordFile, writeRecordFile } from '../system/durable-files.js';
import { namesIn } from '../system/trees.js';
import { formerHomesIn, HOMES_FILE, noteHome } from './homes.js';
import { HOLDS_FILE } from './restore-holds.js';

const FOLDERS = ['aliases', 'cleanup', 'marked', PINS_FOLDER];
const FILES = [HOLDS_FILE, HOMES_FILE];
const SPARED_NAME = new RegExp(`^(?:(?:${FOLDERS.join('|')})/[\\w-]+\\.json|${FILES.join('|')})$`);

type Fields = Record<string, unknown>;

/** The state folder's records, by their path from it. The spare stands in for those of a folder that was lost. */
export interface Records {
  get(name: string): Fields | undefined;
  namesIn(folder: string): string[];
}

const spareFile = ({ dataDir }: Places): string => `${dataDir}/state-spare.json`;

function readSpare(places: Places): Record<string, Fields> {
  const records = readRecordFile(spareFile(places))?.records;
  const entries = Object.entries(isRecord(records) ? records : {});
  return Object.fromEntries(entries.filter((it): it is [string, Fields] => SPARED_NAME.test(it[0]) && isRecord(it[1])));
}

/** Each real run leaves the homes file, so a record that is missing beside it was removed on purpose. */
function lostRecords(places: Places): Record<string, Fields> {
  const spare = readSpare(places);
  return existsSync(`${places.stateDir}/${HOMES_FILE}`) ? {} : spare;
}

export function openRecords(places: Places): Records {
  const { stateDir } = places;
  const lost = lostRecords(places);
  return {
    get: (name) => readRecordFile(`${stateDir}/${name}`) ?? lost[name],
    namesIn(folder) {
      const own = namesIn(`${stateDir}/${folder}`).map((name) => `${folder}/${name}`);
      const names = new Set([...own, ...Object.keys(lost).filter((name) => name.startsWith(`${folder}/`))]);
      return [...names].filter((name) => name.endsWith('.json'));
    },
  };
}

export function formerHomesOf(places: Places): string[] {
  return formerHomesIn(openRecords(places).get(HOMES_FILE), places);
}

/** Puts lost records back, and then notes today's home. The caller holds the lock. */
export function mendState(places: Places): void {
  const formerHomes = formerHomesOf(places);
  for (const [name, fields] of Object.entries(lostRecords(places))) {
    const path = `${places.stateDir}/${name}`;
    if (name !== HOMES_FILE && !existsSync(path)) writeRecordFile(path, fields);
  }
  noteHome(formerHomes, places);
}

/** The caller holds the lock. */
export function saveSpare(places: Places): void {
  const source = openRecords(places);
  const names = [...FOLDERS.flatMap((folder) => source.namesIn(folder)), ...FILES];
  const found = names.map((name) => [name, source.get(name)] as const).filter(([, fields]) => fields !== undefined);
  const records = Object.fromEntries(found);
  const isNeeded = found.some(([name]) => name !== HOMES_FILE) || existsSync(spareFile(places));
  if (isNeeded && JSON.stringify(records) !== JSON.stringify(readSpare(places)))
    writeRecordFile(spareFile(places), { records });
}
