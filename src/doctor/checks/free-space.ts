import { statfsSync } from 'node:fs';
import { groupBy, sumBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { storedBytesOf } from '../../model/session.js';
import { count, formatBytes, packingGain } from '../../model/units.js';
import { quoted, sentences, text, type Text } from '../../model/wording/text.js';
import { deviceOf } from '../../system/trees.js';
import type { Check, Examination } from '../check.js';

const DEFAULT_MIN = 1e9;

/** Packing comes before any deletion, since it loses nothing. */
function packingAdvice({ plan, policy }: Examination): Text {
  const about = (bytes: number): string => `about ${formatBytes(packingGain(bytes))}`;
  const due = sumBy(plan.actions, ({ frees = 0, packsHere }) => (packsHere ? frees : 0));
  if (due > 0) return text`Pack first, which loses nothing: ${quoted('apply')} frees ${about(due)}.`;
  const unpacked = plan.decisions.filter(({ verdict, session }) => verdict === 'keep' && !session.inVault?.pack);
  const bytes = sumBy(unpacked, ({ session }) => storedBytesOf(session));
  if (bytes === 0) return '';
  const way =
    policy.file === undefined
      ? text`${quoted('init')} writes a policy that packs old ones, and ${quoted('apply')} runs it.`
      : text`Add the rule { name: pack-sooner, action: archive, compress: true, match: { olderThan: 3d } }, and run ${quoted('apply')}.`;
  return text`Pack first, which loses nothing: packing all ${count(unpacked.length, 'session')} would free ${about(bytes)}. ${way}`;
}

function trashAdvice({ inventory }: Examination): Text {
  const bytes = sumBy(inventory.trash.entries(), (entry) => entry.bytes);
  return bytes === 0 ? '' : text`${quoted('trash', 'empty')} deletes the ${formatBytes(bytes)} in the trash for good.`;
}

export const freeSpace: Check = {
  summary: 'A disk that holds a profile, the vault or the trash has less than `min` free',
  level: 'warn',
  needsNoStore: true,
  run(examination, { min = DEFAULT_MIN }) {
    const {
      inventory: { profiles, vault, trash },
      places,
    } = examination;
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
            fix: sentences(
              packingAdvice(examination),
              trashAdvice(examination),
              text`${quoted('report')} shows what takes the space.`,
            ),
          },
    );
  },
};
