import { AGENTS } from '../../agents/index.js';
import { restOutsideProfiles } from '../../inventory/other-files.js';
import { groupBy, sumBy } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import { profileNamed } from '../../model/inventory.js';
import { formatBytes } from '../../model/units.js';
import { KIND_LABELS } from '../../model/wording/space.js';
import { quoted, text } from '../../model/wording/text.js';
import type { Check } from '../check.js';

const DEFAULT_MAX = 10e9;

export const diskUsage: Check = {
  summary: 'Sessions, traces, caches, temp folders, logs and worktrees take more room than `max`',
  level: 'warn',
  run({ inventory }, { max = DEFAULT_MAX }) {
    const { sessions, leftovers } = inventory;
    const unowned = [
      ...leftovers.map((it) => ({
        profile: it.profile,
        kind: AGENTS[profileNamed(inventory, it.profile).agent].files.kindOfLeftover(it),
        tree: it.item,
      })),
      ...restOutsideProfiles(inventory, new Set(leftovers.map(({ item }) => item.path))),
    ];
    const sizes = [
      ...sessions.map(({ profile, inProfile }) => ({ profile, bytes: sumBy(inProfile?.items ?? [], treeBytes) })),
      ...unowned.map(({ profile = 'default', tree }) => ({ profile, bytes: treeBytes(tree) })),
    ];
    const total = sumBy(sizes, ({ bytes }) => bytes);
    if (total <= max) return [];
    const shares = [...groupBy(sizes, ({ profile }) => profile)].map(
      ([profile, group]) => `${profile} ${formatBytes(sumBy(group, ({ bytes }) => bytes))}`,
    );
    const parts = (['temp', 'logs', 'worktrees'] as const).flatMap((wanted) => {
      const bytes = sumBy(unowned, ({ kind, tree }) => (kind === wanted ? treeBytes(tree) : 0));
      return bytes > 0 ? `${KIND_LABELS[wanted]} ${formatBytes(bytes)}` : [];
    });
    return {
      message: `The profiles take ${formatBytes(total)}, more than ${formatBytes(max)}: ${shares.join(', ')}.${parts.length > 0 ? ` Of that: ${parts.join(', ')}.` : ''}`,
      fix: text`${quoted('report')} shows where it goes. A prune rule with "maxSize" keeps it down.`,
    };
  },
};
