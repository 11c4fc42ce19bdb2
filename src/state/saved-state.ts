// All that earlier runs have saved, with its paths as they are in today's home.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { memoize, once, unique } from '../model/collections.js';
import { rebase } from '../model/paths.js';
import type { OwnPlaces } from '../model/places.js';
import { inTodaysHome } from '../model/stored/former-homes.js';
import { emptyLedger, notesIn } from '../model/stored/ledger.js';
import type { StoredRecords } from '../model/stored/record-types.js';
import type { Alias, SavedState, StateRecord } from '../model/stored/saved-state.js';
import { realPathOrThrow } from '../system/trees.js';
import { clockAt, withoutLeap } from './clock.js';
import { formerHomesOf } from './homes.js';
import { folderFor, type FolderKind } from './layout.js';
import { observationsIn } from './observations.js';
import { StateReader } from './store.js';
import { openTrash } from './trash.js';

export function loadSavedState(places: OwnPlaces, now: number): SavedState {
  const reader = new StateReader(places);
  // The executor refuses a path that leads through a link.
  const realFolder = memoize((kind: FolderKind) => realPathOrThrow(folderFor(kind, places)));
  const formerHomes = formerHomesOf(places, reader);
  const home = realPathOrThrow(places.home);
  const today = (path: string): string => inTodaysHome(path, formerHomes, home);
  const clock = clockAt(now, reader.read('clock'));
  const observations = observationsIn(reader.read('observations'), clock);
  const { vaults, names } = observations;
  const { restored = {}, packable } = reader.read('holds') ?? {};
  const ledger = once(() => reader.read('sessions') ?? emptyLedger());

  /** A record is named after the path that its subject had at the time. */
  function recordOf<K extends 'marked' | 'cleanup'>(kind: K, subject: string): StateRecord<StoredRecords[K]> {
    const formerPaths = formerHomes
      .toReversed()
      .flatMap((former) => [places.home, home].map((it) => rebase(subject, it, former)));
    const candidates = unique([subject, ...formerPaths]).map(nameAfter);
    const name = candidates.find((it) => reader.readNamed(kind, it)) ?? nameAfter(subject);
    return { path: `${realFolder(kind)}/${name}.json`, fields: reader.readNamed(kind, name) };
  }

  return {
    now,
    observations: {
      ...observations,
      vaults: Object.fromEntries(Object.entries(vaults).map(([folder, since]) => [today(folder), since])),
      names: { ...names, homes: unique([...names.homes, ...formerHomes]) },
    },
    holds: new Map(Object.entries(restored).map(([name, time]) => [today(name), withoutLeap(time, clock)])),
    packable: new Set(packable),
    tokens: reader.read('tokens')?.tokens ?? [],
    aliases: readAliases(reader, today),
    aliasFolder: realFolder('aliases'),
    pins: { folder: realFolder('pins'), ids: pinnedIdsIn(reader) },
    ledger,
    seenIds: () => new Set(Array.from(notesIn(ledger()), ({ id }) => id)),
    exportFolders: () =>
      reader.namesOf('marked').flatMap((name) => {
        const { folder, exports } = reader.readNamed('marked', name) ?? {};
        return exports && folder !== undefined ? today(folder) : [];
      }),
    trash: openTrash(realPathOrThrow(`${places.dataDir}/trash`)),
    marked: (folder) => recordOf('marked', folder),
    cleanup: (settingsFile) => recordOf('cleanup', settingsFile),
  };
}

const nameAfter = (path: string): string => createHash('sha256').update(path).digest('hex').slice(0, 16);

/** A pin's name is all of it, so a damaged one still holds. */
export function pinnedIdsIn(reader: StateReader): Set<string> {
  return new Set(reader.namesOf('pins').filter((id) => /^[0-9a-f-]{36}$/.test(id)));
}

function readAliases(reader: StateReader, today: (path: string) => string): Map<string, Alias> {
  const aliases = new Map<string, Alias>();
  for (const id of reader.namesOf('aliases')) {
    const { project, former = [], imported, wasNamed } = reader.readNamed('aliases', id) ?? {};
    if (project === undefined) continue;
    // A project need not move with its home, and one that seems gone can be pruned.
    const hasMoved = today(project) !== project && existsSync(today(project));
    aliases.set(
      id,
      hasMoved
        ? { project: today(project), former: [...former, project], imported, wasNamed }
        : { project, former, imported, wasNamed },
    );
  }
  return aliases;
}
