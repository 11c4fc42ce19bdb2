import { groupBy, sumBy } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import { formatBytes } from '../../model/units.js';
import type { Check } from '../check.js';

const DEFAULT_MAX = 10e9;

export const diskUsage: Check = {
  summary: 'Sessions, traces and caches take more room than `max`',
  level: 'warn',
  run({ inventory: { sessions, leftovers } }, { max = DEFAULT_MAX }) {
    const sizes = [
      ...sessions.map(({ profile, inProfile }) => ({ profile, bytes: sumBy(inProfile?.items ?? [], treeBytes) })),
      ...leftovers.map(({ profile, item }) => ({ profile, bytes: treeBytes(item) })),
    ];
    const total = sumBy(sizes, ({ bytes }) => bytes);
    if (total <= max) return [];
    const shares = [...groupBy(sizes, ({ profile }) => profile)].map(
      ([profile, group]) => `${profile} ${formatBytes(sumBy(group, ({ bytes }) => bytes))}`,
    );
    return {
      message: `The profiles take ${formatBytes(total)}, more than ${formatBytes(max)}: ${shares.join(', ')}.`,
      fix: '"sessionctl report" shows where it goes. A prune rule with "maxSize" keeps it down.',
    };
  },
};
