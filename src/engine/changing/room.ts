// Whether what a plan copies fits on its disks, asked before any of it is copied.
import { memoize, sumBy } from '../../model/collections.js';
import { folderOf } from '../../model/paths.js';
import type { Action, Notice, Work } from '../../model/plan.js';
import { notice } from '../../report/notices/index.js';
import { roomAt } from '../../system/free-space.js';
import { deviceOf, treeAt } from '../../system/trees.js';

/** A file takes whole blocks. */
const BLOCK = 4096;
const onDisk = ({ size }: { size: number }): number => Math.ceil(size / BLOCK) * BLOCK;

/** Work that does not fit is refused whole. A dry run still shows it. */
export function ifItFits(work: Work, dryRun = false): Work {
  const shortages = shortagesOf(work.actions);
  return { actions: shortages.length > 0 && !dryRun ? [] : work.actions, notices: [...work.notices, ...shortages] };
}

function shortagesOf(actions: readonly Action[]): Notice[] {
  const disks = new Map<number, { folder: string; needed: number }>();
  const deviceAt = memoize(deviceOf);
  for (const step of actions.flatMap(({ steps }) => steps)) {
    if (step.op !== 'copy' && step.op !== 'move' && step.op !== 'write') continue;
    const folder = folderOf(step.op === 'write' ? step.path : step.to);
    const device = deviceAt(folder);
    // A link or a rename within one disk takes no room.
    const files =
      step.op === 'write'
        ? [step.salvaged ?? { size: 0 }]
        : (treeAt(step.from)?.files ?? []).filter(({ dev }) => dev !== device || (step.op === 'copy' && !step.link));
    const disk = disks.get(device) ?? { folder, needed: 0 };
    disks.set(device, { ...disk, needed: disk.needed + sumBy(files, onDisk) });
  }
  return [...disks.values()].flatMap(({ folder, needed }) => {
    const free = roomAt(folder) ?? Infinity;
    return needed > free ? notice('no-room', { folder, needed, free }) : [];
  });
}
