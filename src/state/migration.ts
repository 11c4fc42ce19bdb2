// Up to format 2, every record was in the state folder, with a spare copy of some in the data folder, and what the
// ledger has was in five places.
import { createHash } from 'node:crypto';
import { existsSync, linkSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { once, unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { recordsDirOf } from '../model/places.js';
import { editNote, emptyLedger, type Ledger } from '../model/stored/ledger.js';
import { recordText } from '../model/stored/records.js';
import { makeFolder, readText, replaceDurably, syncFolder } from '../system/durable-files.js';
import { namesIn } from '../system/trees.js';
import { newestHeader } from './audit-reader.js';
import { fileOf, FOLDER_KINDS, type StateFolders } from './layout.js';
import { readRecordFile, stateText, writeRecordFile } from './record-files.js';

const MOVED_FILES = ['holds.json', 'homes.json'];
/** A baseline holds only for the release that made it, so those are dropped. */
const FORMER_NAMES = [...FOLDER_KINDS, ...MOVED_FILES, 'baselines', 'only-in-vault.json', 'seen-sessions', 'vault'];
const SPARED_NAME = new RegExp(`^(?:(?:${FOLDER_KINDS.join('|')})/[\\w-]+\\.json|${MOVED_FILES.join('|')})$`);

interface FormerRecord {
  text: () => string | undefined;
  /** The file, if it only has to move. */
  source?: string;
}

const spareOf = ({ dataDir }: StateFolders): string => `${dataDir}/state-spare.json`;

/** An earlier release's records, by the paths that they have now. Undefined when there are none. */
export function findFormerState(folders: StateFolders): Map<string, FormerRecord> | undefined {
  const { stateDir } = folders;
  const present = namesIn(stateDir).filter((name) => FORMER_NAMES.includes(name));
  // Each real run left the homes file. Beside it, a record that only the spare has was removed on purpose.
  const spare = present.includes('homes.json') ? undefined : readRecordFile('spare', spareOf(folders));
  const spared = Object.entries(spare?.records ?? {});
  if (present.length + spared.length === 0) return undefined;
  const records = new Map<string, FormerRecord>();
  const add = (name: string, record: FormerRecord): unknown => records.set(`${recordsDirOf(folders)}/${name}`, record);

  for (const [name, fields] of spared) if (SPARED_NAME.test(name)) add(name, { text: () => recordText(fields) });
  // With the hidden files of a run that was cut short, which is taken back in the new place.
  const inFolders = FOLDER_KINDS.flatMap((kind) => namesIn(`${stateDir}/${kind}`).map((name) => `${kind}/${name}`));
  for (const name of [...inFolders, ...MOVED_FILES.filter((it) => present.includes(it))])
    add(name, { source: `${stateDir}/${name}`, text: () => readText(`${stateDir}/${name}`) });
  return records.set(fileOf('sessions', folders), { text: once(() => stateText(formerLedger(stateDir))) });
}

/** The caller holds the lock. Nothing is deleted until all is in its new place, so it can be cut short and done again. */
export function migrateState(folders: StateFolders): void {
  const former = findFormerState(folders);
  if (!former) return;
  for (const [path, record] of former) if (!existsSync(path)) place(record, path);
  for (const folder of new Set([...former.keys()].map((path) => dirname(path)))) syncFolder(folder);
  for (const folder of [recordsDirOf(folders), folders.dataDir]) syncFolder(folder);
  // Version 0.2 reads the spare before any change. At a newer format it stops, where it would miss the pins and prune.
  writeRecordFile(spareOf(folders), { records: {} });
  for (const path of FORMER_NAMES.map((name) => `${folders.stateDir}/${name}`)) {
    rmSync(path, { recursive: true, force: true });
    syncFolder(dirname(path));
  }
}

/** A link takes no room on a full disk. */
function place({ source, text }: FormerRecord, path: string): void {
  makeFolder(dirname(path));
  const isLinked = source !== undefined && attempt(() => (linkSync(source, path), true));
  if (!isLinked) replaceDurably(path, text() ?? '');
}

function formerLedger(stateDir: string): Ledger {
  const ledger = emptyLedger();
  const { sessions = {} } = readRecordFile('onlyInVault', `${stateDir}/only-in-vault.json`) ?? {};
  for (const [id, { profile }] of Object.entries(sessions)) editNote(ledger, { profile, id }).lastCopy = {};

  const { lastSeen = {} } = readRecordFile('observations', `${stateDir}/observations.json`) ?? {};
  for (const [key, time] of Object.entries(lastSeen)) {
    const [profile = '', ...rest] = key.split('/');
    editNote(ledger, { profile, id: rest.at(-1) ?? '' }).lastSeen = time;
  }

  // A part's record is named after a digest of its profile's name, and the audit log's newest run has those names.
  for (const profile of profileNamesIn(stateDir)) {
    const digest = createHash('sha256').update(profile).digest('hex').slice(0, 16);
    const { witnesses = {}, linksFail } = readRecordFile('vaultPart', `${stateDir}/vault/${digest}.json`) ?? {};
    for (const [id, witness] of Object.entries(witnesses)) editNote(ledger, { profile, id }).witness = witness;
    if (linksFail) ledger.linksFail.push(profile);
  }

  // That list had no profiles, and only its ids are ever asked for.
  for (const id of readText(`${stateDir}/seen-sessions`)?.split('\n') ?? [])
    if (id !== '') editNote(ledger, { profile: 'default', id });
  return ledger;
}

function profileNamesIn(stateDir: string): string[] {
  const roles = Object.keys(newestHeader(stateDir)?.folders ?? {});
  return unique(['default', ...roles.flatMap((role) => /^profile\/(.+)/s.exec(role)?.[1] ?? [])]);
}
