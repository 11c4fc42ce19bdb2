import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { unique } from '../model/collections.js';
import { rebase } from '../model/paths.js';
import type { Places } from '../model/places.js';
import { inTodaysHome } from '../model/stored/former-homes.js';
import { PINS_FOLDER } from '../model/stored/pins.js';
import type { Alias, SavedState } from '../model/stored/saved-state.js';
import { realPathOrThrow } from '../system/trees.js';
import { readClock, withoutLeap } from './clock.js';
import { formerHomesIn, HOMES_FILE } from './homes.js';
import { readObservations } from './observations.js';
import { HOLDS_FILE, holdsIn } from './restore-holds.js';
import { textsIn } from './seen-names.js';
import { readSeenIds } from './seen-sessions.js';
import { openRecords, type Records } from './spare-copy.js';
import { openTrash } from './trash.js';

export function loadSavedState(places: Places, now: number): SavedState {
  // The executor refuses a path that leads through a link.
  const stateDir = realPathOrThrow(places.stateDir);
  const aliasFolder = `${stateDir}/aliases`;
  const records = openRecords(places);
  const formerHomes = formerHomesIn(records.get(HOMES_FILE), places);
  const home = realPathOrThrow(places.home);
  const today = (path: string): string => inTodaysHome(path, formerHomes, home);
  const observations = readObservations(stateDir, now);
  const clock = readClock(stateDir, now);
  const { vaults, names } = observations;
  return {
    now,
    observations: {
      ...observations,
      vaults: Object.fromEntries(Object.entries(vaults).map(([folder, since]) => [today(folder), since])),
      names: { ...names, homes: unique([...names.homes, ...formerHomes]) },
    },
    holds: new Map(
      [...holdsIn(records.get(HOLDS_FILE))].map(([name, time]) => [today(name), withoutLeap(time, clock)]),
    ),
    aliases: readAliases(records, today),
    aliasFolder,
    pins: { folder: `${stateDir}/${PINS_FOLDER}`, ids: pinnedIdsIn(records) },
    seenIds: () => readSeenIds(stateDir),
    exportFolders: () =>
      records.namesIn('marked').flatMap((name) => {
        const { folder, exports } = records.get(name) ?? {};
        return exports === true && typeof folder === 'string' ? today(folder) : [];
      }),
    trash: openTrash(realPathOrThrow(`${places.dataDir}/trash`)),
    record(kind, subject) {
      const nameOf = (path: string): string =>
        `${kind}/${createHash('sha256').update(path).digest('hex').slice(0, 16)}.json`;
      // A record is named after the path that its subject had at the time.
      const formerPaths = formerHomes
        .toReversed()
        .flatMap((former) => [places.home, home].map((it) => rebase(subject, it, former)));
      const name =
        unique([subject, ...formerPaths])
          .map(nameOf)
          .find((it) => records.get(it)) ?? nameOf(subject);
      return { path: `${stateDir}/${name}`, fields: records.get(name) };
    },
  };
}

export function pinnedIdsIn(records: Records): Set<string> {
  return new Set(
    records
      .namesIn(PINS_FOLDER)
      .map((name) => basename(name, '.json'))
      .filter((id) => /^[0-9a-f-]{36}$/.test(id)),
  );
}

function readAliases(records: Records, today: (path: string) => string): Map<string, Alias> {
  const aliases = new Map<string, Alias>();
  for (const name of records.namesIn('aliases')) {
    const { project, former } = records.get(name) ?? {};
    if (typeof project !== 'string') continue;
    // A project need not move with its home, and one that seems gone can be pruned.
    const hasMoved = today(project) !== project && existsSync(today(project));
    aliases.set(
      name.slice('aliases/'.length, -'.json'.length),
      hasMoved
        ? { project: today(project), former: [...textsIn(former), project] }
        : { project, former: textsIn(former) },
    );
  }
  return aliases;
}
