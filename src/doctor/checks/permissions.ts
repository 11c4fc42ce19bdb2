import { AGENTS } from '../../agents/index.js';
import { unique } from '../../model/collections.js';
import type { Profile } from '../../model/inventory.js';
import { isWithin, shellQuote } from '../../model/paths.js';
import type { Session } from '../../model/session.js';
import { count } from '../../model/units.js';
import { exposureIn, isReadableByOthers } from '../../system/file-modes.js';
import { type Check, type Observation, toRun } from '../check.js';

export const permissions: Check = {
  summary: "Other users can read sessions or sessionctl's own folders, or a profile cannot be read or written",
  level: 'warn',
  run({ inventory: { profiles, sessions, vault }, places }) {
    const inSight = profiles.filter(({ availability, exists }) => availability === 'online' && exists);
    const own = [places.dataDir, places.stateDir, places.cacheDir];
    if (vault.online && !isWithin(vault.root, places.dataDir)) own.push(vault.root);
    return [
      ...inSight.flatMap((profile) => [...exposures(profile, sessions), ...obstacles(profile)]),
      ...unique(own)
        .filter(isReadableByOthers)
        .map((folder) => closing(folder, `Other users can read ${folder}.`)),
    ];
  },
};

/** Closing the folder also covers the files that the client has yet to write. */
function closing(folder: string, message: string): Observation {
  return { message, fix: toRun(`chmod 700 ${shellQuote(folder)}`), file: folder };
}

function exposures({ name, agent, store }: Profile, sessions: readonly Session[]): Observation[] {
  const items = sessions.flatMap(({ profile, inProfile }) => (profile === name ? (inProfile?.items ?? []) : []));
  const paths = [
    ...items.flatMap(({ files }) => files.map(({ path }) => path)),
    `${store.root}/${AGENTS[agent].files.sharedTexts.history.slot}`,
  ];
  const tops = isWithin(store.projects, store.root) ? [store.root] : [store.root, store.projects];
  return tops.flatMap((top) => {
    const exposed = paths.filter((path) => isWithin(path, top)).filter(exposureIn(top));
    return exposed.length === 0
      ? []
      : closing(top, `Other users can read ${count(exposed.length, 'file')} of the sessions in ${name}.`);
  });
}

function obstacles({ name, path, writable, blindSpots }: Profile): Observation[] {
  const unreadable = blindSpots.map((spot) => ({
    message: `${spot} cannot be read, and may hide sessions.`,
    fix: spot.endsWith('.icloud')
      ? 'Download it from iCloud.'
      : 'Check its owner and mode; if it is a link, its target.',
    file: spot,
  }));
  const readOnly = {
    message: `The profile ${name} is read-only, so no rule can change it.`,
    fix: `Check the owner and mode of ${path}, and how its disk is mounted.`,
    file: path,
  };
  return writable ? unreadable : [readOnly, ...unreadable];
}
