// The archive holds last copies, so a night's run tells of their loss, as it does of a vanished session.
import { lostFromVault } from '../../inventory/vault/lost-archives.js';
import { unique } from '../../model/collections.js';
import type { Notice } from '../../model/plan.js';
import { idOf } from '../../model/session.js';
import { notice } from '../../report/notices/index.js';
import type { Survey } from '../survey.js';

export function lostNotices({ inventory, saved }: Survey): Notice[] {
  const lost = unique(lostFromVault(inventory, saved.ledger()).map(idOf));
  return lost.length === 0 ? [] : [notice('last-copy-lost', { ids: lost })];
}
