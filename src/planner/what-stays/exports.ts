// Exports are the user's files, so a deletion for good leaves them and says where they are.
import { unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { shellQuote } from '../../model/paths.js';
import { count } from '../../model/units.js';

const MOST_NAMED = 10;

export function exportsThatStay({ exports }: Inventory, ids: readonly string[]): string[] {
  return (ids.length > 0 ? (exports?.everyFolder() ?? []) : []).flatMap((folder) => {
    if (!folder.online) {
      const message = `The export folder ${folder.path} is offline, and may hold the text of what is deleted.`;
      return folder.marker.recorded ? message : [];
    }
    const paths = unique(ids).flatMap((id) => folder.filesOf(id).map(({ path }) => shellQuote(path)));
    const more = paths.length > MOST_NAMED ? `, and ${paths.length - MOST_NAMED} more there, each named by its id` : '';
    const message = `The text stays in ${count(paths.length, 'exported file')}, which only you remove: ${paths.slice(0, MOST_NAMED).join(', ')}${more}.`;
    return paths.length > 0 ? message : [];
  });
}
