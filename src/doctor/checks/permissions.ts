import { exposureIn, isReadableByOthers } from '../../inventory/access.js';
import { shellQuote } from '../../model/paths.js';
import { count } from '../../model/units.js';
import type { Check, Observation } from '../check.js';

export const permissions: Check = {
  summary: "Other users can read sessions or sessionctl's own folders, or a profile cannot be read or written",
  level: 'warn',
  run({ inventory, places }) {
    const profiles = inventory.profiles.filter(({ availability, exists }) => availability === 'online' && exists);
    const inProfiles = profiles.flatMap(({ name, path, store, writable, blindSpots }): Observation[] => {
      const files = inventory.sessions.flatMap(({ profile, inProfile }) =>
        profile === name ? (inProfile?.items.flatMap((item) => item.files) ?? []) : [],
      );
      const exposed = [...files.map((file) => file.path), `${store.root}/history.jsonl`].filter(exposureIn(store.root));
      return [
        ...(exposed.length > 0
          ? [
              {
                message: `Other users can read ${count(exposed.length, 'file')} of the sessions in ${name}.`,
                fix: `Run: chmod -R go-rwx ${shellQuote(path)}`,
                file: path,
              },
            ]
          : []),
        ...(writable
          ? []
          : [
              {
                message: `The profile ${name} is read-only, so no rule can change it.`,
                fix: `Check the owner and mode of ${path}, and how its disk is mounted.`,
                file: path,
              },
            ]),
        ...blindSpots.map((spot) => ({
          message: `${spot} cannot be read, and may hide sessions.`,
          fix: 'Check its owner and mode; if it is a link, its target.',
          file: spot,
        })),
      ];
    });
    const own = [places.dataDir, places.stateDir, places.cacheDir].filter(isReadableByOthers);
    return [
      ...inProfiles,
      ...own.map((path) => ({
        message: `Other users can read ${path}.`,
        fix: `Run: chmod 700 ${shellQuote(path)}`,
        file: path,
      })),
    ];
  },
};
