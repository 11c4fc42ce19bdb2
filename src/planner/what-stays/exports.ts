// Exports are the user's files, so a deletion for good leaves them and says where they are.
import { unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import type { Notice } from '../../model/plan.js';
import { notice } from '../../report/notices/index.js';

export function exportsThatStay({ exports }: Inventory, ids: readonly string[]): Notice[] {
  return (ids.length > 0 ? (exports?.everyFolder() ?? []) : []).flatMap((folder) => {
    if (!folder.online) return folder.marker.recorded ? notice('unseen-exports', { path: folder.path }) : [];
    const paths = unique(ids).flatMap((id) => folder.filesOf(id).map(({ path }) => path));
    return paths.length > 0 ? notice('exports-stay', { paths }) : [];
  });
}
