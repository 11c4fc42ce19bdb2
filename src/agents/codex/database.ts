// Codex's database of threads. Even a read-only open leaves files beside it, so only a private copy is opened.
import { constants, copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type * as Sqlite from 'node-sqlite3-wasm';
import type * as Toml from 'smol-toml';
import { unlessMissing } from '../../model/errors.js';
import { expandHome } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { versionOf } from '../../system/cache.js';
import { load } from '../../system/packages.js';
import { fileAt, readSmallFile, realPathOf } from '../../system/trees.js';

/** Codex raises the number when it starts a database of another shape. */
const KNOWN_NUMBER = 5;
/** The main file alone can lack whole tables. */
const SUFFIXES = ['', '-wal', '-journal'];
const MOST_TRIES = 5;

export type Query = (sql: string) => Record<string, unknown>[];
export type Surroundings = Pick<Places, 'home' | 'variables'>;

/** Undefined when the profile has none. Throws when it cannot be told where it is, or it is of a later kind. */
export function databaseOf(root: string, places: Surroundings): string | undefined {
  const folder = folderOfDatabases(root, places);
  const names = unlessMissing(() => readdirSync(folder));
  if (!names && folder !== root) throw new Error(`${folder} is missing`);
  const later = names?.find((name) => Number(/^state_(\d+)\.sqlite$/.exec(name)?.[1]) > KNOWN_NUMBER);
  if (later !== undefined) throw new Error(`${folder}/${later} is of a kind that is not known`);
  const name = `state_${KNOWN_NUMBER}.sqlite`;
  return names?.includes(name) ? `${folder}/${name}` : undefined;
}

function folderOfDatabases(root: string, { home, variables }: Surroundings): string {
  const settings = readSmallFile(`${root}/config.toml`)?.toString() ?? '';
  const stated = settings.includes('sqlite_home')
    ? (load('smol-toml') as typeof Toml).parse(settings).sqlite_home
    : undefined;
  if (typeof stated === 'string') return resolve(root, expandHome(stated, home));
  const isActive = realPathOf(root) === realPathOf(variables.CODEX_HOME ?? `${home}/.codex`);
  return (isActive ? variables.CODEX_SQLITE_HOME : undefined) ?? root;
}

/** Throws when it cannot be read. */
export function readDatabase<T>(path: string, read: (query: Query) => T): T {
  const folder = mkdtempSync(`${tmpdir()}/sessionctl-`);
  try {
    const copy = `${folder}/state.sqlite`;
    copyAtRest(path, copy);
    const database = new (load('node-sqlite3-wasm') as typeof Sqlite).Database(copy, { fileMustExist: true });
    try {
      // Without shared memory, this is the only way in which SQLite reads the write-ahead log.
      database.exec('PRAGMA locking_mode = EXCLUSIVE');
      return read((sql) => database.all(sql));
    } finally {
      database.close();
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A log that grows meanwhile is read up to its last whole transaction, but the main file must not change. */
function copyAtRest(path: string, copy: string): void {
  const version = (): string => {
    const file = fileAt(realPathOf(path));
    if (file?.kind !== 'file') throw new Error(`${path} is not a file`);
    return versionOf(file);
  };
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const before = version();
    for (const suffix of SUFFIXES) {
      rmSync(copy + suffix, { force: true });
      unlessMissing(() => copyFileSync(realPathOf(path) + suffix, copy + suffix, constants.COPYFILE_FICLONE));
    }
    if (version() === before) return;
  }
  throw new Error(`${path} keeps changing`);
}

export const columnsOf = (query: Query, table: string): unknown[] =>
  query(`SELECT name FROM pragma_table_info('${table}')`).map(({ name }) => name);
