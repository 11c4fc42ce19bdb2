import { statfsSync } from 'node:fs';
import { groupBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { formatBytes } from '../../model/units.js';
import { quoted, text } from '../../model/wording/text.js';
import { deviceOf } from '../../system/trees.js';
import type { Check } from '../check.js';

const DEFAULT_MIN = 1e9;

export const freeSpace: Check = {
  summary: 'A disk that holds a profile, the vault or the trash has less than `min` free',
  level: 'warn',
  run({ inventory: { profiles, vault, trash }, places }, { min = DEFAULT_MIN }) {
    const folders = [
      ...profiles.flatMap(({ availability, store }) => (availability === 'online' ? store.root : [])),
      ...(vault.online ? [vault.root] : []),
      trash.root,
      places.stateDir,
    ];
    const measured = folders.flatMap((folder) => {
      const stats = attempt(() => statfsSync(folder));
      // Some network file systems report no size at all.
      return stats && stats.blocks > 0 ? { folder, free: stats.bavail * stats.bsize } : [];
    });
    return [...groupBy(measured, ({ folder }) => deviceOf(folder)).values()].flatMap(([{ folder, free }]) =>
      free >= min
        ? []
        : {
            message: `The disk of ${folder} has ${formatBytes(free)} free, less than ${formatBytes(min)}.`,
            fix: text`${quoted('report')} shows what takes the space. ${quoted('trash', 'empty')} deletes all that is in the trash, for good.`,
          },
    );
  },
};
