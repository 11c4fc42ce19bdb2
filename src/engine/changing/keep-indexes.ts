// After a run, no index may have a word of a pack that has gone. After `apply`, the next search should find them current.
import { Indexes } from '../../inventory/search/indexes.js';
import { updateVaultIndex } from '../../inventory/search/update-vault-index.js';
import { errorMessage } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { Execution, Notice } from '../../model/plan.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { notice } from '../../report/notices/index.js';
import { withSubagents } from '../choosing/searchables.js';
import type { Context } from '../context.js';

export async function keepIndexes(
  inventory: Inventory,
  { results, stopped }: Execution,
  isApply: boolean,
  { places, progress }: Context,
): Promise<Notice[]> {
  const adds = isApply && !stopped;
  const notices: Notice[] = [];
  for (const { name, vault } of inventory.vault.online ? inventory.profiles : []) {
    await updateVaultIndex(vault, adds, progress).catch((error: unknown) =>
      notices.push(notice('index-stays', { profile: name, cause: errorMessage(error) })),
    );
  }
  if (adds) {
    const moved = new Set(
      results.flatMap(({ action }) => (action.type === 'protect' ? [] : (action.session?.id ?? []))),
    );
    const plain = copiesOutsideTrash(inventory, (id) => !moved.has(id)).filter(({ owner }) => !owner?.inVault?.pack);
    await new Indexes(places.cacheDir, () => false).load(plain.flatMap(withSubagents), progress);
  }
  return notices;
}
