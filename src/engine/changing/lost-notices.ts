// The archive holds last copies, so a night's run tells of their loss, as it does of a vanished session.
import { lostArchivesIn, lostLastCopies } from '../../inventory/vault/lost-archives.js';
import { unique } from '../../model/collections.js';
import type { Notice } from '../../model/plan.js';
import { count } from '../../model/units.js';
import { readLastCopies } from '../../state/last-copies.js';
import type { Survey } from '../survey.js';

export function lostNotices({ inventory }: Survey, stateDir: string): Notice[] {
  const noted = lostArchivesIn(inventory).map(({ id }) => id);
  const lost = unique([...noted, ...lostLastCopies(inventory, readLastCopies(stateDir))]);
  if (lost.length === 0) return [];
  const message =
    `Something else has deleted the last copy of ${count(lost.length, 'session')} from the vault. ` +
    'See "sessionctl doctor --only vault-integrity".';
  return [{ kind: 'lost', message }];
}
