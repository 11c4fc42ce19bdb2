import { createHash } from 'node:crypto';
import type { Alias, Memory } from '../model/memory.js';
import type { Places } from '../model/places.js';
import { namesIn, readRecordFile, resolved } from './disk.js';
import { readHolds } from './holds.js';
import { readObservations } from './observations.js';
import { textsIn } from './seen-names.js';
import { readSeenIds } from './seen-sessions.js';
import { openTrash } from './trash.js';

export function loadMemory(places: Places, now: number): Memory {
  // The executor takes a link on the way to a path for an intruder.
  const stateDir = resolved(places.stateDir);
  const aliasFolder = `${stateDir}/aliases`;
  return {
    now,
    observations: readObservations(stateDir, now),
    holds: readHolds(stateDir),
    aliases: readAliases(aliasFolder),
    aliasFolder,
    seenIds: () => readSeenIds(stateDir),
    trash: openTrash(resolved(`${places.dataDir}/trash`)),
    record(kind, subject) {
      const path = `${stateDir}/${kind}/${createHash('sha256').update(subject).digest('hex').slice(0, 16)}.json`;
      return { path, fields: readRecordFile(path) };
    },
  };
}

function readAliases(folder: string): Map<string, Alias> {
  const aliases = new Map<string, Alias>();
  for (const name of namesIn(folder)) {
    const { project, former } = (name.endsWith('.json') ? readRecordFile(`${folder}/${name}`) : undefined) ?? {};
    if (typeof project === 'string') aliases.set(name.slice(0, -'.json'.length), { project, former: textsIn(former) });
  }
  return aliases;
}
